package dev.seamline.server.peer;

import dev.seamline.api.Game;
import dev.seamline.api.WorldRules.WorldSpec;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What the servers of one cluster must agree on.
 *
 * @param version of the messages between servers
 * @param world the tick and the grid of cells
 */
public record ClusterSettings(int version, String world, int leaseMs) {
    /**
     * Rises by one when a peer message changes, and a build must then work beside the version before its own. It rises by
     * two if it cannot, as when the client protocol changes, whose frames the links carry: then each refuses the other.
     */
    public static final int VERSION = 3;

    public static ClusterSettings of(Game game, Limits limits) {
        WorldSpec world = game.world();
        String shape = world == null
                ? "no world"
                : "a world of "
                        + world.spaces().stream()
                                .map(space -> (space.name() + " " + space.width() + " by " + space.height()).strip())
                                .collect(Collectors.joining(", "))
                        + " in cells of " + world.cellSize();
        return new ClusterSettings(
                VERSION, shape + " and a tick of " + game.spec().tickMs() + " ms", limits.get(Limit.LEASE_MS));
    }

    /** Why a server on these terms, whose first node is this one, cannot run beside those that came before it. */
    public Optional<String> objection(NodeId first, List<ClusterScan.Member> members) {
        return members.stream()
                .filter(member -> member.connected() && member.node().compareTo(first) < 0)
                .flatMap(member -> ServerInfo.read(member.address())
                        .map(serverInfo -> objection(serverInfo.terms()))
                        .orElse(Optional.of(
                                "A running server is of a build that this one cannot talk to, so stop it first."))
                        .stream())
                .findFirst();
    }

    private Optional<String> objection(ClusterSettings running) {
        if (Math.abs(version - running.version) > 1) {
            return Optional.of("A running server has link version " + running.version + " and this one has " + version
                    + ", which cannot run together, so stop all servers first.");
        }
        if (!world.equals(running.world)) {
            return Optional.of("A running server has " + running.world + ", and this one has " + world
                    + ", so make them the same, or stop all servers first.");
        }
        if (Math.max(leaseMs, running.leaseMs) > 2L * Math.min(leaseMs, running.leaseMs)) {
            return Optional.of("A running server has a lease of " + running.leaseMs + " ms and this one of " + leaseMs
                    + " ms, so change --limit.lease-ms by at most a factor of two at a time.");
        }
        return Optional.empty();
    }
}
