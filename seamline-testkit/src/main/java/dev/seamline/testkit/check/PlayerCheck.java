package dev.seamline.testkit.check;

import dev.seamline.api.EntityId;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.View;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Remembers all that was ever stored for one player, and holds each new row and each frame against it. */
public final class PlayerCheck {
    private static final class SessionRecord {
        final Map<Long, StoredRuntime.Receipt> receipts = new HashMap<>();
        List<StoredRuntime.Receipt> inRow = List.of();
        long storedInput;
    }

    private record Shown(long epoch, View view) {}

    /** More snapshots than can be on their way at once. */
    private static final int SHOWN_KEPT = 256;

    private final EntityId player;
    private final Limits limits;
    private final Consumer<Violation> violations;
    private final Map<Long, SessionRecord> sessions = new HashMap<>();
    /** Each event in every form that was stored, since a build that loads the player may upgrade it. */
    private final Map<Long, Set<Payload>> events = new HashMap<>();

    private final BooleanSupplier buildsDiffer;
    private final StatusCheck statuses = new StatusCheck();
    private final Deque<Shown> shown = new ArrayDeque<>();
    private StoredRuntime.@Nullable Player storedPlayer;
    private CharSequence lastSentState = "";
    private CharSequence lastReadState = "";
    private long version = -1;
    private long epoch;
    /** The last row began an epoch, so its new owner may not have written yet. */
    private boolean handedOver;

    PlayerCheck(EntityId player, Limits limits, BooleanSupplier buildsDiffer, Consumer<Violation> violations) {
        this.buildsDiffer = buildsDiffer;
        this.player = player;
        this.limits = limits;
        this.violations = violations;
    }

    void storing(EntityRow row) {
        version = row.content().version();
        StoredRuntime runtime = statuses.storing(row);
        StoredRuntime.Player next = runtime.player();
        storedPlayer = next;
        next.sessions().forEach(this::storing);
        storing(
                next.events().last(),
                runtime.unread(),
                buildsDiffer.getAsBoolean() && (row.epoch() != epoch || handedOver));
        handedOver = row.epoch() != epoch;
        epoch = row.epoch();
        if (next.sessions().size() > limits.get(Limit.SESSIONS)) {
            report(Promise.P9, "its row holds " + next.sessions().size() + " sessions");
        }
    }

    private void storing(StoredRuntime.Session session) {
        SessionRecord known = sessions.computeIfAbsent(session.number(), any -> new SessionRecord());
        for (StoredRuntime.Receipt receipt : session.receipts()) {
            StoredRuntime.Receipt first = known.receipts.putIfAbsent(receipt.sequence(), receipt);
            if (first != null && !known.inRow.contains(receipt)) {
                report(Promise.P1, name(session.number(), receipt.sequence()) + " ran again. It was " + first);
            }
        }
        known.inRow = session.receipts();
        if (session.receipts().size() > limits.get(Limit.ACTION_WINDOW)) {
            report(Promise.P9, "one session holds " + session.receipts().size() + " receipts");
        }
        if (session.appliedInput() < known.storedInput) {
            report(
                    Promise.P3,
                    "its stored input went back from " + known.storedInput + " to " + session.appliedInput());
        }
        known.storedInput = session.appliedInput();
    }

    private void storing(long last, List<Payload> unread, boolean mayUpgrade) {
        long number = last - unread.size();
        long chars = 0;
        for (Payload event : unread) {
            Set<Payload> forms = events.computeIfAbsent(++number, any -> new LinkedHashSet<>());
            if (forms.add(event) && forms.size() > 1 && !mayUpgrade) {
                report(Promise.P7, "the stored event " + number + " has changed: " + forms);
            }
            chars += event.json().length();
        }
        if (unread.size() > 1 && chars > 2L * limits.get(Limit.EVENT_BYTES)) {
            report(Promise.P9, "its row holds " + chars + " bytes of events");
        }
    }

    /** A gateway sends a frame to a client of this session. */
    public void told(long session, ServerFrame frame) {
        SessionRecord known = sessions.get(session);
        boolean stored = true;
        if (frame instanceof ServerFrame.Snapshot snapshot) {
            // An old connection may be sent nothing of a newer session, so its own cursor is the measure.
            stored = known == null || snapshot.storedInput() <= known.storedInput;
        } else if (frame instanceof ServerFrame.Answer answer) {
            stored = isStored(session, known, answer);
        } else if (frame instanceof ServerFrame.Status status) {
            // What it says is judged once a client has put it together.
            stored = status.version() <= version;
        } else if (frame instanceof ServerFrame.Event event) {
            stored = events.getOrDefault(event.number(), Set.of()).contains(event.payload());
        } else if (frame instanceof ServerFrame.Welcome welcome) {
            stored = known == null ? isForgotten(session) : welcome.storedInput() <= known.storedInput;
        }
        if (!stored) {
            report(Promise.P7, "session " + session + " was sent what the store does not hold: " + frame);
        }
    }

    public void shown(PlayerStatus status) {
        String wrong = statuses.wrongPart(status, buildsDiffer.getAsBoolean());
        if (wrong != null) {
            report(
                    Promise.P7,
                    "its client has put together a status whose " + wrong + " the store never held: "
                            + Sizes.brief(status.toString()));
        }
    }

    /** A node has written a snapshot of this view. */
    public void showed(long epoch, View view) {
        shown.push(new Shown(epoch, view));
        if (shown.size() > SHOWN_KEPT) {
            shown.removeLast();
        }
    }

    /** A client has read a snapshot. */
    public void decoded(WorldSnapshot snapshot) {
        for (Shown sent : shown) {
            if (sent.epoch() == snapshot.epoch() && sent.view().tick() == snapshot.tick()) {
                if (!readsAs(sent.view(), snapshot.view())) {
                    report(Promise.P3, "it was shown " + brief(sent.view()) + ", but read " + brief(snapshot.view()));
                }
                return;
            }
        }
    }

    /** Both texts are immutable, so a pair that was just found equal need not be read again. */
    private boolean readsAs(View sent, View read) {
        boolean known = sent.state() == lastSentState && read.state() == lastReadState;
        lastSentState = sent.state();
        lastReadState = read.state();
        return (known ? new View(sent.tick(), sent.space(), read.state(), sent.partial(), sent.bodies()) : sent)
                .equals(read);
    }

    private static View brief(View view) {
        return new View(view.tick(), view.space(), Sizes.brief(view.stateJson()), view.partial(), view.bodies());
    }

    private boolean isStored(long session, @Nullable SessionRecord known, ServerFrame.Answer answer) {
        if (answer.outcome() == Outcome.EXPIRED || answer.outcome() == Outcome.ID_REUSED) {
            return true;
        }
        StoredRuntime.Receipt receipt = known == null ? null : known.receipts.get(answer.sequence());
        // The batch that holds an action may also forget its session, and so never show the receipt.
        return receipt == null
                ? isForgotten(session)
                : receipt.outcome() == answer.outcome() && receipt.detail().equals(answer.detail());
    }

    private boolean isForgotten(long session) {
        return storedPlayer != null
                && session <= storedPlayer.lastSession()
                && storedPlayer.sessions().stream().noneMatch(kept -> kept.number() == session);
    }

    private String name(long session, long sequence) {
        return new ActionId(player, session, sequence).toString();
    }

    private void report(Promise promise, String text) {
        violations.accept(new Violation(promise, player, text));
    }
}
