package dev.seamline.core.feature.player;

import dev.seamline.api.Position;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.InputHistory;
import dev.seamline.core.state.MoveCredit;
import dev.seamline.core.state.PlayerSessions;
import dev.seamline.core.state.Session;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Applies inputs once and in order. It keeps only those of a player that waits for its turn: whatever else it cannot
 * apply now, the gateway sends again.
 */
public final class Inputs extends Feature {
    /** A wrong input is mostly sent each tick, and one reason says as much as twenty. */
    private static final int INVALID_INPUT_PERIOD_MS = 1_000;

    private record LastInput(Payload input, HandlerCall call) {}

    private static final Slot<LastInput> LAST_INPUT = new Slot<>(Slot.Use.LAST_INPUT);

    /**
     * Inputs that follow on from the applied ones. The gateway's window bounds them. They end with their connection, since
     * a restarted client gives their numbers to new inputs.
     */
    private record Held(@Nullable ConnectionRef connection, long firstSequence, List<Payload> inputs) {
        boolean isCurrent(Resident player) {
            return connection != null && connection.equals(player.connection());
        }
    }

    private static final Slot<Held> HELD = new Slot<>(Slot.Use.HELD_INPUTS);

    private final Consumer<Resident> applied;

    /** {@code applied} hears that a player's input cursor may have moved. */
    public Inputs(Engine engine, Consumer<Resident> applied) {
        super(engine);
        this.applied = applied;
    }

    public void apply(Resident player, long firstSequence, List<Payload> inputs) {
        PlayerSessions sessions = player.sessions();
        if (pipeline.isStalled()) {
            return;
        }
        player.snapshotDue = true;
        CatchUp.lapse(env, sessions);
        Session session = sessions.session();
        for (int i = 0; i < inputs.size() && session.kickedFor() == null; i++) {
            if (!slices.hasTurn(player, Trigger.INPUT)) {
                hold(player, session, firstSequence + i, inputs.get(i));
            } else if (firstSequence + i == session.appliedInput() + 1) {
                applyNext(player, session, inputs.get(i));
            }
        }
        applied.accept(player);
        // The gateway and the client keep each input until it is stored, so store them well before those run out of
        // room.
        if (session.appliedInput() - session.sealedInput() > env.limit(Limit.INPUT_WINDOW) / 2) {
            env.reached(Branch.INPUT_FORCED_CHECKPOINT, player.id);
            pipeline.open().join(player);
        }
    }

    private void hold(Resident player, Session session, long sequence, Payload input) {
        Held held = HELD.get(player);
        if (held == null || !held.isCurrent(player) || held.firstSequence() != session.appliedInput() + 1) {
            held = new Held(player.connection(), session.appliedInput() + 1, new ArrayList<>());
            HELD.set(player, held);
        }
        if (sequence == held.firstSequence() + held.inputs().size()) {
            held.inputs().add(input);
        }
        slices.await(player, Trigger.INPUT, () -> resume(player));
    }

    private void resume(Resident player) {
        Held held = HELD.get(player);
        HELD.set(player, null);
        if (held != null && held.isCurrent(player)) {
            apply(player, held.firstSequence(), held.inputs());
        }
    }

    public void held(Resident player, PeerMessage.InputsHeld report) {
        CatchUp.reported(env, player, report);
    }

    public void skip(Resident player, PeerMessage.SkipInputs skip) {
        Session session = player.sessions().session();
        if (session.appliedInput() + 1 == skip.first()) {
            env.reached(Branch.INPUT_GAP_SKIPPED, player.id);
            session.appliedInput(skip.last());
            pipeline.open().join(player);
        }
    }

    private void remember(Resident player, InputHistory.Entry entry) {
        if (player.inputHistory == null) {
            player.inputHistory = new InputHistory(List.of());
        }
        long rewindMs = env.rules().requireGrid().world().rewindMs();
        player.inputHistory.add(
                entry,
                entry.atMs() - rewindMs,
                2 * (int) (rewindMs / env.rules().tickMs()) + 1);
    }

    // An input that is malformed, rejected or failed still has its turn, or it would block all that follow.
    private void applyNext(Resident player, Session session, Payload input) {
        long sequence = session.appliedInput() + 1;
        session.appliedInput(sequence);
        pipeline.changed(player);
        MoveCredit credit = player.sessions().credit();
        Position from = player.position();
        if (from != null && env.rules().hasCombat()) {
            remember(player, new InputHistory.Entry(sequence, env.nowMs(), from));
        }
        Operation operation = new Operation(
                Trigger.INPUT, input.type(), () -> OperationId.INPUT.of(player.id, session.number(), sequence));
        HandlerCall call;
        try {
            call = callOf(player, operation, input);
        } catch (LimitExceeded setAside) {
            env.ports().observer().threw(player.id, operation, setAside);
            return;
        } catch (Throwable e) {
            // No handler is to blame, and none may be named after a type that the client made up.
            env.failed(player.id, "reading an input", e);
            tellInvalid(player, sequence, input, e);
            return;
        }
        runner.run(player, operation, transaction -> {
            transaction.limitStep(credit.availableMs(env.nowMs()));
            transaction.call(call);
            credit.spend(transaction.movedMs());
        });
    }

    private void tellInvalid(Resident player, long sequence, Payload input, Throwable cause) {
        ConnectionRef connection = player.connection();
        if (connection != null && player.sessions().resends().takeInvalidInput(env.nowMs(), INVALID_INPUT_PERIOD_MS)) {
            ServerFrame invalid = new ServerFrame.InvalidInput(sequence, input.type(), RecordCodec.reason(cause));
            env.send(connection.gateway(), new PeerMessage.ToClient(connection.number(), invalid));
        }
    }

    /** A key that is held down makes the same input each tick, which is read once if no handler can change it. */
    private HandlerCall callOf(Resident player, Operation operation, Payload input) {
        LastInput last = LAST_INPUT.get(player);
        if (last != null && input.equals(last.input())) {
            return last.call();
        }
        HandlerCall call = runner.decode(
                player.id,
                operation,
                input.json().length(),
                () -> HandlerCall.sent(env.rules(), player.kind, Trigger.INPUT, input));
        boolean immutable =
                env.rules().codecOf(call.argument().getClass()).spec().immutable();
        LAST_INPUT.set(player, immutable ? new LastInput(input, call) : null);
        return call;
    }
}
