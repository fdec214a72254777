package dev.seamline.testkit.campaign;

import dev.seamline.core.port.Branch;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.SimulationFailure;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimObserver;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * How one seed's run ended.
 *
 * @param failure the promise that broke, if one did
 * @param thrown what game code threw while the run went on
 */
public record SeedReport(
        long seed,
        @Nullable SimulationFailure failure,
        List<SimObserver.Failure> thrown,
        long simulatedMs,
        long traceHash,
        Set<Branch> reached) {
    /** Plays a run to its end or its failure. The play may add to {@code thrown}. */
    public static SeedReport of(Simulation simulation, Runnable play, Collection<SimObserver.Failure> thrown) {
        SimulationFailure failure = null;
        try {
            play.run();
        } catch (SimulationFailure e) {
            failure = e;
        } catch (JacksonException e) {
            failure = simulation.stoppedBy(e);
        }
        Cluster cluster = simulation.cluster();
        return new SeedReport(
                simulation.seed(),
                failure,
                List.copyOf(thrown),
                cluster.scheduler().nowMs(),
                cluster.trace().hash(),
                cluster.observer().reached());
    }

    public boolean failed() {
        return failure != null || !thrown.isEmpty();
    }
}
