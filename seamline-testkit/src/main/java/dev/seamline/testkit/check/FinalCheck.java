package dev.seamline.testkit.check;

import dev.seamline.api.EntityId;
import dev.seamline.client.PlayerStatus;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Outcome;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Holds the history against the store, ID by ID, and audits the store. It knows nothing of the game. */
public final class FinalCheck implements RowVisitor {
    private static final Pattern ENTITY = Pattern.compile("[\\w$.-]+/[^\\s:]*[^\\s:.,]");

    private final History history;
    private final Consumer<Violation> violations;
    private final Map<String, History.Answered> refused = new HashMap<>();
    private final Set<EntityId> withoutRow;
    /** Digests, since a long run has millions. */
    private final Set<Long> flows = new HashSet<>();

    /** The audit names these too, but only the test knows which are expected. */
    private final Set<String> failedTimers = new HashSet<>();

    private record Holding(EntityId player, String asset) {}

    /** What refused actions have sent with their asks, less what refusals have brought back. */
    private final Map<Holding, BigInteger> unreturned = new LinkedHashMap<>();

    private FinalCheck(History history, Consumer<Violation> violations) {
        this.history = history;
        this.violations = violations;
        withoutRow = new TreeSet<>(history.players());
        for (History.Answered answer : history.answers()) {
            Outcome outcome = answer.result().outcome();
            if (outcome != Outcome.APPLIED && outcome != Outcome.EXPIRED && outcome != Outcome.ID_REUSED) {
                refused.put(answer.id().operation(), answer);
            }
        }
    }

    /** Judges a store whose clients have stopped. */
    public static void judge(Store store, History history, Consumer<Violation> violations) {
        FinalCheck check = new FinalCheck(history, violations);
        store.scan(check);
        check.unreturned.forEach((holding, amount) -> {
            if (amount.signum() > 0) {
                check.report(
                        Promise.P1,
                        holding.player(),
                        "its refused actions moved goods: " + amount + " " + holding.asset() + " did not come back");
            }
        });
        check.withoutRow.forEach(player -> check.report(Promise.P7, player, "it was shown a status, but has no row"));
        for (String finding : Audit.of(store).violations()) {
            if (check.failedTimers.contains(finding)) {
                continue;
            }
            Matcher named = ENTITY.matcher(finding);
            check.report(
                    finding.contains("result") || finding.contains("once-only") ? Promise.P6 : Promise.P5,
                    named.find() ? new EntityId(named.group()) : null,
                    finding);
        }
    }

    @Override
    public void entity(EntityRow row) {
        withoutRow.remove(row.id());
        FailedTimer.in(row).forEach(timer -> failedTimers.add(timer.described()));
        PlayerStatus status = history.status(row.id());
        if (status == null) {
            return;
        }
        if (status.version() > row.content().version()) {
            report(Promise.P7, row.id(), "its row is older than the " + status + " that it was shown");
        }
        long lastEvent = StoredRuntime.of(row).player().events().last();
        if (history.events(row.id()).keySet().stream().anyMatch(number -> number > lastEvent)) {
            report(Promise.P7, row.id(), "it was shown an event after the last stored one, " + lastEvent);
        }
    }

    @Override
    public void transfer(Transfer transfer) {
        String operation = transfer.cause().operation();
        History.Answered answer = refused.get(operation);
        BigInteger amount = BigInteger.valueOf(transfer.amount());
        if (answer == null) {
            if (transfer.to() != null && transfer.cause().rule().startsWith(Cause.REFUSED)) {
                unreturned.merge(new Holding(transfer.to(), transfer.asset()), amount.negate(), BigInteger::add);
            }
        } else if (mayHaveAsked(answer, transfer)) {
            unreturned.merge(new Holding(answer.id().player(), transfer.asset()), amount, BigInteger::add);
        } else {
            refused.remove(operation);
            report(Promise.P1, answer.id().player(), answer.id() + " got " + answer.result() + ", but moved goods");
        }
        // One run writes each flow once. A tick is no ID: the next owner's clock may show the same one again.
        String flow = transfer.from() + ">" + transfer.to() + ">" + transfer.asset();
        if (!OperationId.TICK.matches(operation) && !flows.add(Digest.of(operation, flow))) {
            report(
                    promiseOf(operation),
                    transfer.to() == null ? transfer.from() : transfer.to(),
                    operation + " moved " + transfer.asset() + " twice");
        }
    }

    private static boolean mayHaveAsked(History.Answered answer, Transfer transfer) {
        Outcome outcome = answer.result().outcome();
        return (outcome == Outcome.REJECTED || outcome == Outcome.FAILED)
                && answer.id().player().equals(transfer.from())
                && transfer.to() != null;
    }

    private static Promise promiseOf(String operation) {
        return switch (operation.substring(0, operation.indexOf(':'))) {
            case "action" -> Promise.P1;
            case "input" -> Promise.P3;
            case "result" -> Promise.P6;
            default -> Promise.P4;
        };
    }

    private void report(Promise promise, @Nullable EntityId entity, String text) {
        violations.accept(new Violation(promise, entity, text));
    }
}
