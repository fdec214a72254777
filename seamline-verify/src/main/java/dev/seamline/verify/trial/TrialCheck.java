package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchSettled;
import dev.seamline.client.ActionResult;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.check.ActionId;
import dev.seamline.testkit.check.History;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.StoredHoldings;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.check.UnresolvedWork;
import dev.seamline.testkit.check.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Holds the marks in the ledger against what the trial's clients were told, ID by ID. It needs only a store and a
 * history, so it judges a real cluster as it does a simulated one.
 */
public final class TrialCheck implements RowVisitor {
    private record Mark(EntityId entity, String text) {}

    private final History history;
    private final List<Violation> broken = new ArrayList<>();
    private final List<Violation> unresolved = new ArrayList<>();
    private final Map<String, String> repliesByOperation = new HashMap<>();
    private final Map<String, EntityId> owed = new LinkedHashMap<>();
    private final Map<String, EntityId> paid = new LinkedHashMap<>();
    private final Map<Mark, String> keyUsers = new HashMap<>();
    private final Set<String> contacts = new HashSet<>();
    private final Set<EntityId> ended = new HashSet<>();
    private final Set<Mark> events = new HashSet<>();
    private final Map<EntityId, Long> eventCounts = new HashMap<>();
    private final Map<EntityId, Long> shownEvents = new HashMap<>();
    private final Map<EntityId, EntityRow> heroes = new TreeMap<>();

    private final AskCheck asks = new AskCheck(broken::add);

    /** Reads the store once. The bots must have stopped moving. */
    public TrialCheck(Store store, History history, List<TrialBot> bots) {
        this.history = history;
        store.scan(this);
        history.answers().stream()
                .filter(answer -> EconomyBot.leavesMarks(answer.payload()) && !AskCheck.judges(answer.payload()))
                .forEach(this::checkAnswer);
        heroes.values().forEach(this::checkEvents);
        asks.judge(history.answers(), unresolved::add);
        bots.forEach(this::checkBot);
        paid.forEach((tag, entity) -> {
            if (owed.remove(tag) == null) {
                broken.add(new Violation(promiseOf(tag), entity, tag + " took effect, but its cause is not stored"));
            }
        });
        // The reply to a call is not waited for once its match has given up its row.
        owed.keySet().removeIf(tag -> tag.startsWith("call") && ended.contains(owed.get(tag)));
        owed.forEach((tag, entity) -> unresolved.add(new Violation(Promise.P8, entity, tag + " never came to an end")));
    }

    /** What waiting cannot mend. */
    public List<Violation> broken() {
        return broken;
    }

    /** What has not come to an end yet. After a calm phase, each of these is a violation too. */
    public List<Violation> unresolved() {
        return unresolved;
    }

    @Override
    public void entity(EntityRow row) {
        String state = row.content().state();
        boolean isHero = row.id().kind().equals(EntityId.PLAYER);
        DigestCheck digests = new DigestCheck(row.id(), broken::add);
        if (state != null
                && (isHero || row.id().kind().equals("Mule"))
                && digests.state(state, Promise.P7, "its row")
                && isHero) {
            heroes.put(row.id(), row);
        }
        StoredHoldings holdings = StoredHoldings.of(row);
        holdings.items().forEach((id, data) -> {
            digests.item(id, data, "its row");
            Cloaks.check(row.id(), id, data, holdings.locked().contains(id)).ifPresent(broken::add);
        });
    }

    @Override
    public void result(ResultRow row) {
        ended.add(row.match());
    }

    @Override
    public void transfer(Transfer transfer) {
        asks.transfer(transfer);
        if (transfer.from() == null
                && transfer.to() != null
                && transfer.to().kind().equals("Chest")
                && transfer.asset().equals(TrialGame.COIN)) {
            report(Promise.P5, transfer.to(), "a chest gave out coins that nobody had put in");
        }
        if (transfer.to() != null && transfer.asset().startsWith(Marks.PREFIX)) {
            String[] words = transfer.asset().substring(Marks.PREFIX.length()).split(" ", 2);
            for (long i = 0; i < transfer.amount(); i++) {
                read(
                        Marks.Kind.valueOf(words[0]),
                        new Mark(transfer.to(), words[1]),
                        transfer.cause().operation());
            }
        }
    }

    private void read(Marks.Kind kind, Mark mark, String operation) {
        String text = mark.text();
        switch (kind) {
            case DID -> once(repliesByOperation.put(operation, text) == null, Promise.P1, mark, operation);
            case OWED -> once(owed.put(text, mark.entity()) == null, Promise.P1, mark, "the start of " + text);
            case PAID -> once(paid.put(text, mark.entity()) == null, promiseOf(text), mark, text);
            case KEY -> once(keyUsers.put(mark, operation) == null, Promise.P6, mark, "the key " + text);
            case CONTACT -> once(contacts.add(text), Promise.P4, mark, text);
            case ASKED, SOLD, BOUGHT, REFUSED -> asks.mark(kind, mark.entity(), text);
            case EVENT -> {
                once(events.add(mark), Promise.P4, mark, "the event " + text);
                eventCounts.merge(mark.entity(), 1L, Long::sum);
            }
            case GAP -> {
                String[] ends = text.split(" ", 2);
                LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[1]))
                        .filter(input -> !TrialGame.isSpoilt(input) && !history.wasSkipped(mark.entity(), input))
                        .findFirst()
                        .ifPresent(input -> report(Promise.P3, mark.entity(), "input " + input + " was lost"));
            }
            // These are for the FailureCheck.
            case PRICED, LIT, FIRED -> {}
            case WRONG -> {
                String[] parts = text.split(" ", 2);
                report(Promise.valueOf(parts[0]), mark.entity(), parts[1]);
            }
        }
    }

    private static Promise promiseOf(String tag) {
        return tag.startsWith("reward") ? Promise.P6 : Promise.P4;
    }

    private void once(boolean first, Promise promise, Mark mark, String what) {
        if (!first) {
            report(promise, mark.entity(), what + " took effect twice");
        }
    }

    private void checkAnswer(History.Answered answer) {
        ActionId id = answer.id();
        ActionResult result = answer.result();
        String told = result.hasResult()
                ? Long.toString(result.result(TrialMessages.Done.class).number())
                : null;
        String stored = repliesByOperation.get(id.operation());
        if (result.applied() && stored == null) {
            report(Promise.P7, id.player(), id + " was acknowledged, but its effect is not stored");
        } else if (result.outcome() != Outcome.EXPIRED && !Objects.equals(stored, result.applied() ? told : null)) {
            report(Promise.P1, id.player(), id + " got " + result + ", but the stored run replied " + stored);
        } else if (result.outcome() == Outcome.KEY_USED || result.outcome() == Outcome.KEY_CONFLICT) {
            String key = Json.LENIENT
                    .readValue(answer.payload().json(), TrialMessages.Claim.class)
                    .key();
            if (told == null || !told.equals(repliesByOperation.get(keyUsers.get(new Mark(id.player(), key))))) {
                report(Promise.P6, id.player(), id + " got " + result + ", which is not the result of the key " + key);
            }
        }
    }

    private void checkEvents(EntityRow row) {
        Set<Mark> shown = new HashSet<>();
        history.events(row.id()).forEach((number, payload) -> {
            GameEvent event = new GameEvent(number, payload);
            if (!event.is(TrialMessages.Notice.class) && !event.is(MatchSettled.class)) {
                return;
            }
            Mark mark = new Mark(
                    row.id(),
                    event.is(TrialMessages.Notice.class)
                            ? event.as(TrialMessages.Notice.class).tag()
                            : event.as(MatchSettled.class).match().text());
            once(shown.add(mark), Promise.P4, mark, "the event " + mark.text());
            if (!events.contains(mark)) {
                report(Promise.P7, row.id(), "it was shown " + payload + ", whose cause is not stored");
            }
        });
        shownEvents.put(row.id(), (long) shown.size());
        long numbered = StoredRuntime.of(row).player().events().last();
        long caused = eventCounts.getOrDefault(row.id(), 0L);
        // The events of trades and queues leave no marks.
        if (numbered < caused) {
            report(Promise.P4, row.id(), "its row counts " + numbered + " events, but handlers caused " + caused);
        }
    }

    private void checkBot(TrialBot bot) {
        bot.broken().ifPresent(broken::add);
        EntityRow row = heroes.get(bot.player());
        if (row == null) {
            return;
        }
        checkInputs(bot, row);
        long unseen = eventCounts.getOrDefault(row.id(), 0L) - shownEvents.getOrDefault(row.id(), 0L);
        if (unseen > 0 && !history.hasDroppedEvents(row.id())) {
            unresolved.add(new Violation(Promise.P4, row.id(), unseen + " of its events were never shown"));
        }
        PlayerStatus status = bot.status();
        String differing =
                status == null ? "version" : StoredHoldings.of(row).differenceFrom(status, /* buildsDiffer= */ false);
        if (differing != null) {
            unresolved.add(
                    new Violation(Promise.P7, row.id(), "its last status differs from its row in its " + differing));
        }
        WorldSnapshot snapshot = bot.snapshot();
        if (snapshot == null
                || !snapshot.view().stateJson().equals(row.content().state())) {
            unresolved.add(UnresolvedWork.waiting(row.id(), "a snapshot with the stored state"));
        }
    }

    private void checkInputs(TrialBot bot, EntityRow row) {
        TrialMessages.Step last = bot.lastStep();
        if (last != null && !TrialGame.isSpoilt(last.sequence())) {
            TrialGame.Hero hero = Json.LENIENT.readValue(row.content().state(), TrialGame.Hero.class);
            if (hero.session() != last.session() || hero.step() != last.sequence()) {
                unresolved.add(new Violation(
                        Promise.P3,
                        row.id(),
                        "its last input was " + last + ", but it is at " + hero.session() + ':' + hero.step()));
            }
        }
    }

    private void report(Promise promise, EntityId entity, String text) {
        broken.add(new Violation(promise, entity, text));
    }
}
