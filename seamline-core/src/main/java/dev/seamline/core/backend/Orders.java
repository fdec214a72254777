package dev.seamline.core.backend;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Operation;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.List;
import java.util.Locale;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** What the engine derives from an {@link Order}. It is here because all that is public there is documented API. */
@ApiStatus.Internal
public final class Orders {
    public static final Reply NOT_FOUND = new Reply(Reply.Status.NOT_FOUND, "");

    private Orders() {}

    /** The once-only key that it uses, if it uses one. */
    public static UsedKey.@Nullable Name usedKey(Order order) {
        return switch (order.kind()) {
            case OPERATE -> operationKey(order);
            case REVERSE -> UsedKey.Name.ofBackend(order.entity(), "reversal/" + order.key());
            case REPLY -> UsedKey.Name.ofBackend(order.entity(), "reply/" + order.key());
            case COMMAND -> UsedKey.Name.ofBackend(order.entity(), "command/" + order.key());
            case SETTLE, VOID, RETRY, ERASE, FORGET, RETRY_TIMER, DISCARD_TIMER -> null;
        };
    }

    /** The key of the wallet operation that it is, or that it reverses. */
    public static UsedKey.Name operationKey(Order order) {
        return UsedKey.Name.ofBackend(order.entity(), "operation/" + order.key());
    }

    /** Tells a repeat from a conflict. Used keys hold it, so what goes into it must never change. */
    public static long digest(Order order) {
        Object content = order.kind() == Order.Kind.OPERATE ? List.of(order.debit(), order.credit()) : "";
        return Digest.of(order.kind().name(), Json.write(content));
    }

    public static Operation asOperation(Order order) {
        Payload command = order.command();
        return command == null
                ? new Operation(Trigger.MESSAGE, order.kind().name().toLowerCase(Locale.ROOT), order::operation)
                : new Operation(Trigger.COMMAND, command.type(), order::operation);
    }

    /** JSON with the change that an {@link Order#forget} asks for. */
    public static String renamedIn(Order forget, String json) {
        return Renaming.in(json, new EntityId(forget.text()), new EntityId(forget.key()));
    }
}
