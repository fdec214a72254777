package dev.seamline.cli.chaos;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Store;
import dev.seamline.testkit.check.FinalCheck;
import dev.seamline.testkit.check.History;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.check.UnresolvedWork;
import dev.seamline.testkit.check.Violation;
import dev.seamline.verify.trial.TrialCheck;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Waits for a run whose faults and moves have ended to come to rest, and then applies the simulator's checks. */
record RunChecker(Store store, History history, Players players, Hostiles hostiles) {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(500);

    /** Reports each violation, and returns how many of them are things that never came to an end. */
    int judge(Consumer<Violation> violations) {
        long sinceMs = survey().storeNowMs();
        long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            FaultInjector.sleep(PAUSE);
            boolean last = System.nanoTime() - deadlineNanos > 0;
            List<Violation> unresolved = unresolved(sinceMs);
            // The trial's check comes last, because it takes a pass over the ledger.
            if (last || unresolved.isEmpty()) {
                TrialCheck trial = new TrialCheck(store, history, players.bots());
                unresolved.addAll(trial.unresolved());
                if (last || unresolved.isEmpty()) {
                    trial.broken().forEach(violations);
                    FinalCheck.judge(store, history, violations);
                    unresolved.forEach(violations);
                    return unresolved.size();
                }
            }
        }
    }

    private List<Violation> unresolved(long sinceMs) {
        Map<EntityId, Long> lastEvents = new HashMap<>();
        store.scan(new RowVisitor() {
            @Override
            public void entity(EntityRow row) {
                lastEvents.put(row.id(), StoredRuntime.of(row).player().events().last());
            }

            @Override
            public boolean wantsHistory() {
                return false;
            }
        });
        Set<NodeId> live =
                survey().members().stream().map(ClusterScan.Member::node).collect(Collectors.toSet());
        List<Violation> unresolved = new ArrayList<>(players.waiting(lastEvents));
        unresolved.addAll(hostiles.unresolved());
        unresolved.addAll(UnresolvedWork.in(store, sinceMs, row -> live.contains(row.owner())));
        Grid grid =
                requireNonNull(new Rulebook(ServerMain.game(players.bots().size(), hostiles.folder), "chaos").grid());
        Set<EntityId> cells =
                IntStream.range(0, grid.cells()).mapToObj(grid::id).collect(Collectors.toSet());
        // An earlier run on this store may have had more clients, and so a larger world.
        unresolved.removeIf(open ->
                open.entity() != null && open.entity().kind().equals(EntityId.CELL) && !cells.contains(open.entity()));
        return unresolved;
    }

    /** Any node's view will do. */
    private ClusterScan survey() {
        return store.survey(new NodeId(1), 1);
    }
}
