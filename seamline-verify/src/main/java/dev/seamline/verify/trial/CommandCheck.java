package dev.seamline.verify.trial;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.backend.CommandResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.verify.trial.BackendBot.Answered;
import dev.seamline.verify.trial.CharacterRules.Ending;
import dev.seamline.verify.trial.CommandRules.Decree;
import dev.seamline.verify.trial.CommandRules.Decreed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds each answer to a command against the runs of its handler that the ledger shows, key by key. */
final class CommandCheck implements RowVisitor {
    // All by operation, which names the entity and the key.
    private final Map<String, List<String>> runs = new HashMap<>();
    private final Map<String, Long> tokens = new HashMap<>();
    private final Map<String, CommandResult> firstResults = new HashMap<>();
    private final Set<String> toldDone = new HashSet<>();

    private CommandCheck() {}

    static List<Violation> of(Store store, List<Answered> answers) {
        CommandCheck check = new CommandCheck();
        store.scan(check);
        List<Violation> broken = new ArrayList<>();
        for (Answered answer : answers) {
            Order order = answer.order();
            String wrong = order.kind() == Order.Kind.COMMAND ? check.wrongWith(order, answer.reply()) : null;
            if (wrong != null) {
                broken.add(new Violation(
                        Promise.P6,
                        order.entity(),
                        "the command " + order.key() + " " + order.command() + " got " + answer.reply() + ", but "
                                + wrong));
            }
        }
        return broken;
    }

    @Override
    public void transfer(Transfer transfer) {
        String operation = transfer.cause().operation();
        if (OperationId.API.matches(operation)) {
            Marks.textOf(Marks.Kind.DID, transfer)
                    .ifPresent(number -> runs.computeIfAbsent(operation, any -> new ArrayList<>())
                            .add(number));
            if (transfer.asset().equals(CommandRules.TOKEN)) {
                tokens.merge(operation, transfer.amount(), Long::sum);
            }
        }
    }

    private @Nullable String wrongWith(Order order, Reply reply) {
        String json = requireNonNull(order.command()).json();
        Decree sent = json.equals(CommandRules.MALFORMED) ? null : Json.LENIENT.readValue(json, Decree.class);
        boolean nobody = order.entity().equals(CommandRules.NOBODY);
        return switch (reply.status()) {
            case INVALID -> sent == null ? null : "it is well formed";
            case NOT_FOUND -> nobody ? null : "its entity exists";

            case FAILED ->
                sent != null && (sent.ending() == Ending.THROW || metLimit(reply))
                        ? null
                        : "its handler has no cause to fail";
            case UNKNOWN -> "that is no answer";
            case DONE, REPEATED, CONFLICT, REFUSED ->
                nobody ? "there is no such entity" : wrongWithStored(order.operation(), sent, reply);
        };
    }

    /** Any handler may, since the trial makes some of them small. */
    private static boolean metLimit(Reply reply) {
        return Stream.of(WorkLimit.values()).anyMatch(limit -> reply.reason().contains(limit + ": "));
    }

    private @Nullable String wrongWithStored(String operation, @Nullable Decree sent, Reply reply) {
        CommandResult told = CommandResult.of(reply);
        CommandResult first = firstResults.computeIfAbsent(operation, any -> told);
        if (!first.equals(told)) {
            return "its key was also answered with " + first;
        } else if (reply.status() == Reply.Status.DONE && !toldDone.add(operation)) {
            return "another was told too that it took effect now";
        }
        List<String> ran = runs.getOrDefault(operation, List.of());
        if (told.refusal() != null) {
            boolean saysSo = reply.status() == Reply.Status.REFUSED || reply.status() == Reply.Status.CONFLICT;
            return ran.isEmpty() && saysSo ? null : "it was refused, and the ledger shows the runs " + ran;
        } else if (told.result() == null) {
            return "the handler's reply is missing";
        }
        Decreed result = reply.result(Decreed.class);
        long granted = tokens.getOrDefault(operation, 0L);
        if (!ran.equals(List.of(Long.toString(result.number())))
                || granted != result.decree().tokens()
                || result.decree().ending() != Ending.KEEP) {
            return "the ledger shows the runs " + ran + ", and " + granted + " tokens";
        }
        return result.decree().equals(sent) == (reply.status() == Reply.Status.CONFLICT)
                ? "its key was used for " + result.decree()
                : null;
    }
}
