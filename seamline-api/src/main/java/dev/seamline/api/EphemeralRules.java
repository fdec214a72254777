package dev.seamline.api;

import dev.seamline.api.spec.Role;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** The handlers of a kind that has no row: mobs and projectiles. See {@link Rules#ephemeral}. */
public final class EphemeralRules<S extends Record> extends KindRules<S, Entity<S>, EphemeralRules<S>> {
    private final double range;
    private Roaming.@Nullable Spawner spawner;

    EphemeralRules(Records records, Class<S> state, double range) {
        super(records, Role.EPHEMERAL, state, null);
        DefinitionException.unless(
                range >= 0 && Double.isFinite(range),
                "The range of " + state.getSimpleName() + " is " + range + ". Make it 0 or more.");
        this.range = range;
    }

    /**
     * Keeps some in each cell, at random places outside walls.
     *
     * @param respawn how long after the cell was last fully stocked it is stocked again
     * @param first the state of one that appears at a place, or empty if none should appear there
     */
    public EphemeralRules<S> spawner(int perCell, Duration respawn, Function<Position, Optional<S>> first) {
        DefinitionException.unless(spawner == null, state.getSimpleName() + " has two spawners. Keep one.");
        spawner = new Roaming.Spawner(
                perCell, respawn.toMillis(), place -> first.apply(place).map(Record.class::cast));
        return this;
    }

    @Override
    KindSpec build() {
        return build(Map.of(), null, new Roaming(range, spawner), null);
    }

    /**
     * What is special about an ephemeral kind.
     *
     * @param range how far one may go outside its home cell
     */
    @ApiStatus.Internal
    public record Roaming(double range, @Nullable Spawner spawner) {
        /** See {@link EphemeralRules#spawner}. */
        public record Spawner(int perCell, long respawnMs, Function<Position, Optional<Record>> first) {}
    }
}
