package dev.seamline.core.feature.order;

import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.message.Timers;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.state.Timer;
import dev.seamline.protocol.Json;
import org.jspecify.annotations.Nullable;

/** Carries out an operator's orders about failed timers. A timer's number is never used again, so each is safe to repeat. */
final class TimerOrders {
    private final Timers timers;

    TimerOrders(Timers timers) {
        this.timers = timers;
    }

    Reply carryOut(Order order, Resident entity) {
        long number = Long.parseLong(order.text());
        Timer timer = find(entity, number);
        if (timer == null) {
            return number >= 1 && number <= entity.runtime.lastTimer
                    ? new Reply(Reply.Status.REPEATED, "")
                    : Orders.NOT_FOUND;
        }
        if (timer.failure() == null) {
            return Orders.NOT_FOUND;
        }
        if (order.kind() == Order.Kind.DISCARD_TIMER) {
            entity.runtime.timers = timer.removedFrom(entity.runtime.timers);
        } else {
            timers.retry(entity, timer);
        }
        Timer kept = find(entity, number);
        return kept == null
                ? new Reply(Reply.Status.DONE, "")
                : new Reply(Reply.Status.REFUSED, Json.write(FailedTimer.of(entity.id, kept)));
    }

    private static @Nullable Timer find(Resident entity, long number) {
        return entity.runtime.timers.stream()
                .filter(timer -> timer.number() == number)
                .findAny()
                .orElse(null);
    }
}
