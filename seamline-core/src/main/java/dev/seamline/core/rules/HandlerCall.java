package dev.seamline.core.rules;

import dev.seamline.api.KindRules.Handler;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.Stored;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.protocol.Payload;
import java.util.Locale;

/** A handler, with the record to give it. */
public record HandlerCall(Handler handler, Record argument) {
    /** The call for a stored message or timer. Throws if this build has no handler for it, or cannot read it. */
    public static HandlerCall stored(Rulebook rules, KindSpec kind, Trigger trigger, Stored body) {
        RecordCodec codec = codecFor(rules, kind, trigger, body.type());
        return new HandlerCall(handler(kind, trigger, codec.spec().type()), codec.read(body.version(), body.json()));
    }

    /** The call for a client's action or input. Throws if the game has no handler for it, or it is malformed. */
    public static HandlerCall sent(Rulebook rules, KindSpec kind, Trigger trigger, Payload payload) {
        RecordCodec codec = codecFor(rules, kind, trigger, payload.type());
        return new HandlerCall(handler(kind, trigger, codec.spec().type()), codec.readStrictly(payload.json()));
    }

    /** Whether a kind has a handler for the record with this name. */
    public static boolean exists(Rulebook rules, KindSpec kind, Trigger trigger, String type) {
        RecordCodec codec = rules.codecNamed(type);
        return codec != null && kind.handler(trigger, codec.spec().type()) != null;
    }

    /** A kind's handler for a record. Throws if it has none. */
    public static Handler handler(KindSpec kind, Trigger trigger, Class<?> type) {
        Handler handler = kind.handler(trigger, type);
        if (handler == null) {
            throw missing(kind, trigger, type.getSimpleName());
        }
        return handler;
    }

    private static RecordCodec codecFor(Rulebook rules, KindSpec kind, Trigger trigger, String type) {
        RecordCodec codec = rules.codecNamed(type);
        if (codec == null) {
            throw missing(kind, trigger, type);
        }
        return codec;
    }

    private static IllegalArgumentException missing(KindSpec kind, Trigger trigger, String type) {
        return new IllegalArgumentException("The " + kind.name() + " kind has no "
                + trigger.name().toLowerCase(Locale.ROOT) + " handler for " + type + ".");
    }
}
