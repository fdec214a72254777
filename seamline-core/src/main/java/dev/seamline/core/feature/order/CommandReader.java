package dev.seamline.core.feature.order;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.backend.CommandResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.record.CanonicalPayload;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.protocol.Payload;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds a command's handler and reads its record. That needs no entity, so a wrong command wakes none. */
final class CommandReader extends Feature {
    /** How a codec names the field that it could not read. */
    private static final Pattern FIELD = Pattern.compile("([^\\s:]+): (.*)", Pattern.DOTALL);

    /** What this build makes of a command. */
    sealed interface Reading {}

    /** {@code digest} is of what the record means, since a key outlives the program that sent it. */
    record Decoded(HandlerCall call, long digest, int version) implements Reading {}

    /** Unless it is {@code malformed}, it may well be the very command that another build has carried out. */
    record Unreadable(Reply reply, boolean malformed) implements Reading {}

    CommandReader(Engine engine) {
        super(engine);
    }

    Reading read(Order order) {
        EntityId id = order.entity();
        Payload command = requireNonNull(order.command());
        KindSpec kind = env.rules().kindNamed(id.kind());
        if (kind == null) {
            return notFound("This build of the game has no kind of entity named " + id.kind() + ".");
        } else if (env.rules().isEphemeral(id)) {
            return notFound("An ephemeral entity takes no commands. Send one to its cell or its match.");
        } else if (id.isPseudonym()) {
            return notFound("That name stands for an erased player.");
        } else if (!HandlerCall.exists(env.rules(), kind, Trigger.COMMAND, command.type())) {
            return new Unreadable(CommandResult.malformed("type", noHandler(kind, command.type())), false);
        }
        int bytes = Sizes.utf8(command.json());
        if (bytes > env.limit(Limit.RECORD_BYTES)) {
            return malformed(
                    "They take " + bytes + " bytes, and RECORD_BYTES is " + env.limit(Limit.RECORD_BYTES) + ".");
        }
        try {
            return runner.decode(id, Orders.asOperation(order), bytes, () -> decode(kind, command));
        } catch (LimitExceeded setAside) {
            env.ports().observer().threw(id, Orders.asOperation(order), setAside);
            return new Unreadable(CommandResult.undecided(Reply.Status.FAILED, setAside.problem()), false);
        } catch (Throwable e) {
            return malformed(RecordCodec.reason(e));
        }
    }

    private Decoded decode(KindSpec kind, Payload command) {
        HandlerCall call = HandlerCall.sent(env.rules(), kind, Trigger.COMMAND, command);
        return new Decoded(
                call,
                Digest.of(command.type(), CanonicalPayload.of(call.argument())),
                env.rules().codecOf(call.argument().getClass()).spec().version());
    }

    private String noHandler(KindSpec kind, String type) {
        String known = kind.handlers().getOrDefault(Trigger.COMMAND, Map.of()).keySet().stream()
                .map(each -> env.rules().codecOf(each).name())
                .sorted()
                .collect(Collectors.joining(", "));
        return "In this build of " + env.rules().gameName() + ", the " + kind.name() + " kind has no command "
                + Sizes.brief(type) + ". "
                + (known.isEmpty() ? "Send it to a server of a game that calls onCommand." : "It has " + known + ".");
    }

    private static Unreadable notFound(String problem) {
        return new Unreadable(CommandResult.undecided(Reply.Status.NOT_FOUND, problem), false);
    }

    private static Unreadable malformed(String reason) {
        Matcher named = FIELD.matcher(reason);
        return new Unreadable(
                named.matches()
                        ? CommandResult.malformed("fields." + named.group(1), named.group(2))
                        : CommandResult.malformed("fields", reason),
                true);
    }
}
