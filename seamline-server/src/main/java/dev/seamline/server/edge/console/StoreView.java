package dev.seamline.server.edge.console;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.server.base.time.CachedRead;
import dev.seamline.server.node.NodeServices;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Undelivered;
import dev.seamline.store.query.Holdings;
import dev.seamline.store.query.Inspector;
import dev.seamline.store.query.LedgerPage;
import dev.seamline.store.query.MatchState;
import dev.seamline.store.query.SetAsideEntry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The console's view of the store and the rules. A call that returns no future may block. */
public final class StoreView {
    /** The most rows in any list. */
    static final int LISTED = 100;

    private static final int TROUBLE_PAUSE_MS = 2_000;
    private static final int LONGEST_TROUBLE_PAUSE_MS = 60_000;

    /** What does not change while a server runs. */
    public record About(
            String game,
            int tickMs,
            List<String> kinds,
            List<String> publicContent,
            int listed,
            @Nullable WorldMap world) {}

    /**
     * One entity.
     *
     * @param row null if it has none, as a match that is over, or a player with only an inbox
     * @param wallet null if it cannot be read
     * @param setAsideHandlers its own, and those of its whole kind
     */
    public record Entity(
            Inspector.@Nullable Row row,
            @Nullable Holdings wallet,
            @Nullable MatchState match,
            List<SetAsideEntry> setAsideHandlers) {}

    /** All that waits for an operator. */
    public record Trouble(
            Inspector.Stuck stuck,
            List<SetAsideEntry> setAsideHandlers,
            List<FailedTimer> failedTimers,
            long unrouted,
            List<Undelivered.Backlog> targets,
            List<Undelivered.Entry> deadLetters) {}

    /** The last audit on this server, if there was one, and whether another is under way. */
    public record Audits(boolean running, StorePoller.@Nullable Audited last) {}

    private final Game game;
    private final NodeServices services;
    private final JdbcStore store;

    private final CachedRead<StorePoller.Audited> audit;
    final CachedRead<Trouble> trouble;
    private final CachedRead<About> about;

    /** {@code db} is the URL of {@code store}. */
    public StoreView(Game game, NodeServices services, JdbcStore store, String db, StorePoller poller) {
        this.game = game;
        this.services = services;
        this.store = store;

        audit = poller.audit();
        trouble = poller.reading(TROUBLE_PAUSE_MS, LONGEST_TROUBLE_PAUSE_MS, () -> readTrouble(db));
        about = poller.reading(TimeUnit.DAYS.toMillis(1), Long.MAX_VALUE, this::describe);
    }

    public CompletableFuture<About> about() {
        return about.get();
    }

    private About describe() {
        return new About(
                game.name(),
                game.spec().tickMs(),
                kinds(role -> role != Role.EPHEMERAL),
                game.spec().content().stream()
                        .filter(ContentSpec::isPublic)
                        .map(ContentSpec::name)
                        .toList(),
                LISTED,
                game.world() == null ? null : WorldMap.of(game.world()));
    }

    public Forms forms() {
        return Forms.of(services.rules());
    }

    public Forms.Commands commands(String kind) {
        return Forms.commandsOf(services.rules(), kind);
    }

    public List<Inspector.Found> search(String prefix) {
        return store.inspector().startingWith(prefix, LISTED);
    }

    public Entity entity(EntityId id) {
        int assets = services.limits().walletAssets(services.rules().kindNamed(id.kind()));
        Inspector.Row row = store.inspector().row(id).orElse(null);
        List<SetAsideEntry> setAside =
                store.setAsideWork().list(id).stream().limit(LISTED).toList();
        try {
            return new Entity(
                    row,
                    store.ledgerQueries().holdings(id, assets),
                    store.ledgerQueries().match(id).orElse(null),
                    setAside);
        } catch (JacksonException | IllegalArgumentException e) {
            return new Entity(row, null, null, setAside);
        }
    }

    public LedgerPage ledger(EntityId account, long before, int limit) {
        return store.ledgerQueries().history(account, before, limit);
    }

    public CompletableFuture<Trouble> trouble() {
        return trouble.get();
    }

    /** These queries pass over whole tables, which on SQLite's one writer would hold up the commits. */
    private Trouble readTrouble(String db) {
        try (JdbcStore reader = JdbcStore.openReadOnly(db)) {
            Undelivered outbox = reader.undelivered();
            return new Trouble(
                    reader.inspector().stuck(kinds(role -> role == Role.MATCH), LISTED),
                    reader.setAsideWork().list().stream().limit(LISTED).toList(),
                    reader.inspector().failedTimers(LISTED),
                    outbox.unrouted(),
                    outbox.backlogs(),
                    outbox.list(Undelivered.ANY, /* deadOnly= */ true, LISTED));
        }
    }

    /** An operator has changed something, and expects to see that. */
    public void changed() {
        trouble.expire();
    }

    /** Sends an event again, or with {@link Undelivered#ANY} all of a target's dead letters. Returns how many. */
    public long redeliver(String target, String event) {
        return event.equals(Undelivered.ANY)
                ? store.undelivered().redeliverAll(target, /* deadOnly= */ true)
                : store.undelivered().redeliver(event, target);
    }

    /** It does not block. */
    public Audits audits() {
        return new Audits(audit.isUnderWay(), audit.last());
    }

    /** Starts an audit, unless one is under way. It does not block. */
    public Audits startAudit() {
        audit.expire();
        var unused = audit.get();
        return audits();
    }

    private List<String> kinds(Predicate<Role> wanted) {
        return game.kinds().stream()
                .filter(kind -> wanted.test(kind.role()))
                .map(KindSpec::name)
                .toList();
    }
}
