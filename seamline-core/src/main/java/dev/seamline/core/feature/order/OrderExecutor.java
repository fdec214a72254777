package dev.seamline.core.feature.order;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Goods;
import dev.seamline.api.ServiceReply;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.backend.OperationResult;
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
import dev.seamline.core.feature.match.MatchSupervisor;
import dev.seamline.core.feature.message.Timers;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.state.Timer;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Json;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out an order at its entity's owner. */
public final class OrderExecutor extends Feature {
    /** In place of the digest of an operation that was reversed before it came. */
    private static final long REVERSED_UNSEEN = 0;

    private final MatchSupervisor supervisor;
    private final Eraser eraser;
    private final Timers timers;

    /** {@code logOut} takes a player out of the world, and sends the notices of that. */
    public OrderExecutor(Engine engine, MatchSupervisor supervisor, Consumer<Resident> logOut) {
        super(engine);
        this.supervisor = supervisor;
        eraser = new Eraser(engine, logOut);
        timers = new Timers(engine);
    }

    Reply carryOut(Order order, Resident entity, BatchReads found) {
        // Whatever is answered waits for a batch that holds the entity, and so for its fence.
        pipeline.open().join(entity);

        UsedKey.Name key = Orders.usedKey(order);
        if (key == null) {
            return switch (order.kind()) {
                case ERASE -> eraser.erase(order, entity);
                case FORGET -> eraser.forget(order, entity);
                case RETRY_TIMER, DISCARD_TIMER -> retryOrDiscard(order, entity);
                default -> supervisor.carryOut(order, entity);
            };
        }
        long digest = Orders.digest(order);
        OnceKeys.EarlierUse earlier = found.keys().check(key, digest, /* version= */ 1);
        if (earlier != null) {
            return answerAgain(order, earlier);
        }
        String result = firstTime(order, entity, found);
        if (result == null) {
            return Orders.NOT_FOUND;
        }
        found.keys().use(new UsedKey(key, digest, order.operation(), result), pipeline.open());
        return new Reply(statusOf(result, Reply.Status.DONE), result);
    }

    private Reply answerAgain(Order order, OnceKeys.EarlierUse earlier) {
        if (earlier.key().digest() == REVERSED_UNSEEN && order.kind() == Order.Kind.OPERATE) {
            return new Reply(
                    Reply.Status.REFUSED,
                    Json.write(new OperationResult(
                            order.debit(), order.credit(), null, "The operation was reversed before it came.")));
        }
        env.reached(Branch.ORDER_REPEATED, order.entity());
        String result = earlier.key().result();
        return new Reply(
                earlier.sameRequest() ? statusOf(result, Reply.Status.REPEATED) : Reply.Status.CONFLICT, result);
    }

    private static Reply.Status statusOf(String result, Reply.Status unlessRefused) {
        return !result.isEmpty() && read(result).refusal() != null ? Reply.Status.REFUSED : unlessRefused;
    }

    private static OperationResult read(String result) {
        return Json.LENIENT.readValue(result, OperationResult.class);
    }

    /** Returns the result to keep under the key, or null if there is nothing to do. */
    private @Nullable String firstTime(Order order, Resident entity, BatchReads found) {
        return switch (order.kind()) {
            case OPERATE -> Json.write(operate(order, entity));
            case REVERSE -> {
                UsedKey original = found.keys().find(Orders.operationKey(order));
                if (original == null) {
                    // "Not seen" is not final while the operation may be on its way, so its key is used up.
                    found.keys()
                            .use(
                                    new UsedKey(Orders.operationKey(order), REVERSED_UNSEEN, order.operation(), ""),
                                    pipeline.open());
                }
                yield original == null || original.result().isEmpty()
                        ? null
                        : Json.write(reverse(order, entity, read(original.result())));
            }
            default -> deliver(order, entity);
        };
    }

    private OperationResult operate(Order order, Resident player) {
        if (player.id.isPseudonym()) {
            return new OperationResult(order.debit(), order.credit(), null, "That name stands for an erased player.");
        }
        Verdict verdict = run(order, player, transaction -> {
            transaction.burn(order.debit());
            transaction.create(order.credit());
        });
        return new OperationResult(order.debit(), order.credit(), null, verdict.applied() ? null : verdict.detail());
    }

    /** The debit is paid back in full. Of the credit, only what is still there is taken. */
    private OperationResult reverse(Order order, Resident player, OperationResult original) {
        if (original.refusal() != null) {
            return new OperationResult(
                    Goods.NONE, Goods.NONE, null, "The operation was refused, so there is nothing to reverse.");
        }
        Goods taken = player.wallet.asMuchAsHeld(original.credit());
        Map<String, Long> shortfall = new TreeMap<>(original.credit().amounts());
        shortfall.replaceAll((asset, amount) -> amount - taken.amount(asset));
        run(order, player, transaction -> {
            transaction.burn(taken);
            transaction.force(original.debit());
            transaction.transfer(null, player.id, original.debit());
        });
        return new OperationResult(taken, original.debit(), Goods.withoutZeros(shortfall), null);
    }

    /** As a message from the entity to itself, it is stored with the key and then handled like any other. */
    private String deliver(Order order, Resident caller) {
        Stored body = env.rules().codecOf(ServiceReply.class).store(requireNonNull(order.reply()));
        if (caller.state != null && HandlerCall.exists(env.rules(), caller.kind, Trigger.MESSAGE, body.type())) {
            run(
                    order,
                    caller,
                    transaction -> transaction.send(caller.id, caller.id, Message.Kind.ORDINARY, body, Goods.NONE, 0));
        }
        return "";
    }

    private Verdict run(Order order, Resident entity, Consumer<Transaction> body) {
        return runner.runOwn(entity, Orders.asOperation(order), transaction -> {
            transaction.underKey(requireNonNull(Orders.usedKey(order)).key());
            body.accept(transaction);
        });
    }

    /** An operator's order about a failed timer. A timer's number is never used again, so it is safe to repeat. */
    private Reply retryOrDiscard(Order order, Resident entity) {
        long number = Long.parseLong(order.text());
        Timer timer = findTimer(entity, number);
        if (timer == null) {
            return number >= 1 && number <= entity.runtime.lastTimer
                    ? new Reply(Reply.Status.REPEATED, "")
                    : Orders.NOT_FOUND;
        }
        if (timer.failure() == null) {
            return Orders.NOT_FOUND;
        }
        if (order.kind() == Order.Kind.DISCARD_TIMER) {
            entity.runtime.timers = entity.runtime.timers.without(timer);
        } else {
            timers.retry(entity, timer);
        }
        Timer kept = findTimer(entity, number);
        return kept == null
                ? new Reply(Reply.Status.DONE, "")
                : new Reply(Reply.Status.REFUSED, Json.write(FailedTimer.of(entity.id, kept)));
    }

    private static @Nullable Timer findTimer(Resident entity, long number) {
        return entity.runtime.timers.all().stream()
                .filter(timer -> timer.number() == number)
                .findAny()
                .orElse(null);
    }
}
