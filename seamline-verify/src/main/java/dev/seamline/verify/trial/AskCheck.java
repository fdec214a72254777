package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.client.ActionResult;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.check.History;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.verify.trial.Marks.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Holds each ask's decision against its end at the asker, and against the answer that a client got, tag by tag. */
final class AskCheck {
    private static final Set<String> ACTIONS =
            Set.of(AskRules.Deal.class.getSimpleName(), AskRules.KeyedDeal.class.getSimpleName());

    private final Consumer<Violation> broken;
    /** Who must hear of each ask's end, or has decided it. */
    private final Map<String, EntityId> begun = new LinkedHashMap<>();

    private final Set<String> sold = new HashSet<>();
    private final Map<String, EntityId> bought = new LinkedHashMap<>();
    private final Map<String, EntityId> refused = new LinkedHashMap<>();
    /** The actions that have sent coins with an ask. */
    private final Set<String> paid = new HashSet<>();

    AskCheck(Consumer<Violation> broken) {
        this.broken = broken;
    }

    /** Whether this action's answer is that of its ask. */
    static boolean judges(Payload action) {
        return ACTIONS.contains(action.type());
    }

    void transfer(Transfer transfer) {
        if (ACTIONS.contains(transfer.cause().rule())) {
            paid.add(transfer.cause().operation());
        }
    }

    void mark(Kind kind, EntityId entity, String tag) {
        if (kind == Kind.ASKED) {
            begun.put(tag, entity);
        } else if (kind == Kind.SOLD) {
            begun.put(tag, entity);
            reportIf(!sold.add(tag), Promise.P4, entity, "the ask " + tag + " was decided twice");
        } else {
            boolean again = bought.containsKey(tag) || refused.containsKey(tag);
            (kind == Kind.BOUGHT ? bought : refused).put(tag, entity);
            reportIf(again, Promise.P4, entity, "the ask " + tag + " was answered twice");
        }
    }

    /** Follows the whole ledger. */
    void judge(List<History.Answered> answers, Consumer<Violation> unresolved) {
        bought.forEach((tag, buyer) ->
                reportIf(!sold.contains(tag), Promise.P7, buyer, "it bought " + tag + ", whose sale is not stored"));
        refused.forEach((tag, buyer) ->
                reportIf(sold.contains(tag), Promise.P1, buyer, "the ask " + tag + " was both granted and refused"));
        Map<String, String> keyTags = new HashMap<>();
        answers.stream().filter(answer -> judges(answer.payload())).forEach(answer -> judge(answer, keyTags));
        begun.forEach((tag, entity) -> {
            if (!bought.containsKey(tag) && !refused.containsKey(tag)) {
                unresolved.accept(new Violation(Promise.P8, entity, "the ask " + tag + " never came to an end"));
            }
        });
    }

    private void judge(History.Answered answer, Map<String, String> keyTags) {
        AskRules.Bid bid = Json.LENIENT
                .readValue(answer.payload().json(), AskRules.Deal.class)
                .bid();
        EntityId player = answer.id().player();
        ActionResult result = answer.result();
        String told = answer.id() + " got " + result;
        if (paid.contains(answer.id().operation())) {
            begun.put(bid.tag(), player);
        }
        if (result.applied()) {
            reportIf(!bought.containsKey(bid.tag()), Promise.P7, player, told + ", but its reply is not stored");
            reportIf(!tagOf(result).equals(bid.tag()), Promise.P1, player, told + ", which is another ask's result");
        } else if (result.outcome() != Outcome.EXPIRED) {
            reportIf(sold.contains(bid.tag()), Promise.P1, player, told + ", but its ask was granted");
            boolean byDecision = result.outcome() == Outcome.REJECTED || result.outcome() == Outcome.FAILED;
            reportIf(refused.containsKey(bid.tag()) && !byDecision, Promise.P1, player, told + ", but it has asked");
        }
        boolean repeat = result.outcome() == Outcome.KEY_USED || result.outcome() == Outcome.KEY_CONFLICT;
        if (!bid.key().isEmpty() && (repeat || result.applied())) {
            String tag = tagOf(result);
            String first = keyTags.computeIfAbsent(player + " " + bid.key(), any -> tag);
            reportIf(
                    !tag.equals(first) || !sold.contains(tag),
                    Promise.P6,
                    player,
                    told + ", which is not the result of the key " + bid.key());
        }
    }

    private static String tagOf(ActionResult result) {
        return result.hasResult() ? result.result(AskRules.Sale.class).tag() : "";
    }

    private void reportIf(boolean wrong, Promise promise, EntityId entity, String text) {
        if (wrong) {
            broken.accept(new Violation(promise, entity, text));
        }
    }
}
