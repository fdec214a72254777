package dev.seamline.verify.trial;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Order;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.check.History;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.SimObserver;
import dev.seamline.verify.trial.Marks.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Nothing fails in silence: each of the {@link FailingHandlers} has fired once or is kept, and each failure that shows was reported. */
final class FailureCheck {
    private static final String DUD = FailingHandlers.Dud.class.getSimpleName();

    private record Work(EntityId entity, String what) {}

    private final Simulation simulation;
    private final Map<Work, Integer> reports = new HashMap<>();
    private final Set<String> discarded = new HashSet<>();

    FailureCheck(Simulation simulation) {
        this.simulation = simulation;
        simulation.expectFailedTimers(timer -> timer.type().equals(DUD));
    }

    void reported(SimObserver.Failure failure) {
        reports.merge(new Work(failure.entity(), failure.what()), 1, Integer::sum);
    }

    /** What an operator might do about a failed timer. */
    Order meddle(FailedTimer failed, RandomGenerator random) {
        if (!failed.type().equals(DUD) || random.nextInt(4) > 0) {
            return Order.retryTimer(failed.entity(), failed.number());
        }
        StoredRuntime.of(simulation.stored().row(failed.entity())).timers().stream()
                .filter(timer -> timer.number() == failed.number())
                .forEach(timer -> discarded.add(tagOf(timer)));
        return Order.discardTimer(failed.entity(), failed.number());
    }

    private static String tagOf(StoredRuntime.Timer dud) {
        return Json.LENIENT
                .readValue(dud.body().json(), FailingHandlers.Dud.class)
                .tag();
    }

    /** Lets time pass until every fuse has come to its end, and then judges. */
    void judge() {
        simulation.settle(this::unresolved);
        Map<Work, Integer> shown = new LinkedHashMap<>();
        for (FailedTimer kept : simulation.stored().failedTimers()) {
            shown.merge(new Work(kept.entity(), "timer " + kept.type()), kept.tries(), Integer::sum);
        }
        long failedAsks = 0;
        for (History.Answered answer : simulation.cluster().history().answers()) {
            Outcome outcome = answer.result().outcome();
            EntityId player = answer.id().player();
            if (outcome == Outcome.FAILED && AskCheck.judges(answer.payload())) {
                failedAsks++;
            } else if (outcome == Outcome.FAILED) {
                shown.merge(new Work(player, "action " + answer.payload().type()), 1, Integer::sum);
            } else if (answer.payload().type().equals(FailingHandlers.Overdo.class.getSimpleName())
                    && (outcome == Outcome.APPLIED || outcome == Outcome.REJECTED)) {
                report(player, answer.id() + " failed, but was answered " + answer.result());
            }
        }
        // Any entity on its route may have failed, and been named.
        long reportedAsks = reports.entrySet().stream()
                .filter(work -> work.getKey().what().matches("ask Bid|action (Keyed)?Deal"))
                .mapToLong(Map.Entry::getValue)
                .sum();
        if (reportedAsks < failedAsks) {
            report(null, failedAsks + " asks failed, and " + reportedAsks + " were reported");
        }
        shown.forEach((work, times) -> {
            int reported = reports.getOrDefault(work, 0);
            if (reported < times) {
                report(work.entity(), work.what() + " failed " + times + " times, and " + reported + " were reported");
            }
        });
    }

    private List<Violation> unresolved() {
        Map<String, EntityId> open = new LinkedHashMap<>();
        List<String> ended = new ArrayList<>();
        for (EntityRow row : simulation.store().rows().entities()) {
            StoredRuntime.of(row).timers().stream()
                    .filter(timer ->
                            timer.failure() != null && timer.body().type().equals(DUD))
                    .forEach(timer -> ended.add(tagOf(timer)));
        }

        for (Transfer transfer : simulation.stored().ledger()) {
            Marks.textOf(Kind.LIT, transfer).ifPresent(tag -> open.put(tag, requireNonNull(transfer.to())));
            Marks.textOf(Kind.FIRED, transfer).ifPresent(ended::add);
        }
        for (String tag : ended) {
            if (open.remove(tag) == null) {
                report(null, "the timer " + tag + " fired or is kept more often than it was set");
            }
        }
        open.keySet().removeAll(discarded);
        return open.entrySet().stream()
                .map(each -> new Violation(
                        Promise.P10, each.getValue(), "the timer " + each.getKey() + " has not fired, and is not kept"))
                .toList();
    }

    private void report(@Nullable EntityId entity, String text) {
        simulation.report(new Violation(Promise.P10, entity, text));
    }
}
