package dev.seamline.core.feature.order;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.CommandResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OnceKeys;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Transaction;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command's handler once for its key, and answers from the key ever after.
 *
 * <p>The key's result is the handler's reply, with its record's name, so that it is upgraded as an action's is. A
 * result without such a name is a refusal.
 */
final class CommandExecutor extends Feature {
    CommandExecutor(Engine engine) {
        super(engine);
    }

    /** The stored answer, or null if the key is unused. */
    @Nullable
    Reply answerAgain(Order order, CommandReader.Reading reading, BatchReads found) {
        UsedKey used = found.keys().find(keyOf(order));
        if (used == null) {
            return null;
        }
        env.reached(Branch.ORDER_REPEATED, order.entity());
        boolean same = used.action().equals(requireNonNull(order.command()).type()) && mayBeSame(order, reading, found);
        CommandResult stored;
        try {
            stored = runner.decode(
                    order.entity(), Orders.asOperation(order), used.result().length(), () -> resultOf(used, true));
        } catch (Throwable e) {
            // The caller must still learn that the command has taken effect.
            env.failed(order.entity(), "upgrading a command's stored reply", e);
            stored = resultOf(used, false);
        }
        return same ? answer(stored, Reply.Status.REPEATED) : stored.as(Reply.Status.CONFLICT);
    }

    private static boolean mayBeSame(Order order, CommandReader.Reading reading, BatchReads found) {
        if (reading instanceof CommandReader.Decoded decoded) {
            OnceKeys.EarlierUse earlier = found.keys().check(keyOf(order), decoded.digest(), decoded.version());
            return requireNonNull(earlier).sameRequest();
        }
        return !((CommandReader.Unreadable) reading).malformed();
    }

    /** Carries out a command whose key is unused. Returns null if it must wait for a handoff, and be sent again. */
    @Nullable
    Reply carryOut(Order order, CommandReader.Decoded command, Resident entity, BatchReads found) {
        pipeline.open().join(entity);
        if (entity.state == null && !runner.bringToLife(entity)) {
            return entity.kind.initial() != null && env.rules().mayExist(entity.id)
                    ? CommandResult.undecided(
                            Reply.Status.FAILED, "The game could not make " + entity.id + ". The log has the cause.")
                    : CommandResult.undecided(Reply.Status.NOT_FOUND, entity.id + " has ended, or has never existed.");
        }
        // Read first, since a handler that despawns the entity detaches it.
        EntityId leader = entity.leader == null ? null : entity.leader.id;
        Run run = new Run(keyOf(order), command);
        Verdict verdict = runner.run(entity, Orders.asOperation(order), run);
        if (verdict instanceof Verdict.Deferred) {
            return null;
        } else if (verdict.outcome() == Outcome.FAILED) {
            return CommandResult.undecided(
                    Reply.Status.FAILED,
                    "The handler failed with " + requireNonNullElse(verdict.failure(), verdict.detail()));
        }
        Stored result = verdict.applied()
                ? requireNonNullElse(run.reply, new Stored("", 0, ""))
                : new Stored("", 0, Json.write(new CommandResult(null, null, verdict.detail(), null, null)));
        UsedKey used = new UsedKey(
                keyOf(order),
                command.digest(),
                order.operation(),
                result.json(),
                requireNonNull(order.command()).type(),
                command.version(),
                result.type(),
                result.version(),
                leader);
        found.keys().use(used, pipeline.open());
        return answer(resultOf(used, false), Reply.Status.DONE);
    }

    private CommandResult resultOf(UsedKey used, boolean upgrade) {
        if (used.result().isEmpty()) {
            return new CommandResult(used.action(), null, null, null, null);
        } else if (used.resultType().isEmpty()) {
            String refusal =
                    Json.LENIENT.readTree(used.result()).path("refusal").asString();
            return new CommandResult(used.action(), null, refusal, null, null);
        }
        String reply = upgrade ? env.rules().clientRecords().upgradedResult(used) : used.result();
        return new CommandResult(used.action(), Json.LENIENT.readTree(reply), null, null, null);
    }

    private static Reply answer(CommandResult result, Reply.Status unlessRefused) {
        return result.as(result.refusal() == null ? unlessRefused : Reply.Status.REFUSED);
    }

    private static UsedKey.Name keyOf(Order order) {
        return requireNonNull(Orders.usedKey(order));
    }

    private static final class Run implements Consumer<Transaction> {
        private final UsedKey.Name key;
        private final CommandReader.Decoded command;
        private @Nullable Stored reply;

        Run(UsedKey.Name key, CommandReader.Decoded command) {
            this.key = key;
            this.command = command;
        }

        @Override
        public void accept(Transaction transaction) {
            transaction.underKey(key.key());
            transaction.call(command.call());
            reply = transaction.response().result();
        }
    }
}
