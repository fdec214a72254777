package dev.seamline.server.edge.console;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.protocol.Json;
import dev.seamline.server.peer.ServerInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The whole cluster at one moment.
 *
 * @param nowMs by this server's clock
 * @param owners by cell, the node that has it, or 0
 */
record ClusterStatus(long nowMs, List<Host> servers, List<Long> owners) {
    /**
     * One server.
     *
     * @param id in hex, since a browser would round the number
     * @param host what its peers dial, or empty if it has none
     * @param own whether it is the one that answers
     * @param report what it says of itself, or null if it did not answer
     */
    record Host(
            String id,
            String host,
            boolean own,
            List<Member> nodes,
            @Nullable JsonNode report) {}

    /**
     * A node that the store takes for alive.
     *
     * @param loads handler runs and snapshots a second, by cell
     */
    record Member(long id, boolean draining, long silentMs, JsonNode loads) {}

    static ClusterStatus of(ClusterScan survey, Map<Long, JsonNode> reports, long self, @Nullable Grid grid) {
        List<Host> hosts = new ArrayList<>();
        survey.members().stream()
                .collect(Collectors.groupingBy(ClusterScan.Member::server, LinkedHashMap::new, Collectors.toList()))
                .forEach((server, members) -> hosts.add(new Host(
                        Long.toHexString(server),
                        ServerInfo.read(members.get(0).address())
                                .map(ServerInfo::host)
                                .orElse(""),
                        server == self,
                        members.stream().map(ClusterStatus::member).toList(),
                        reports.get(server))));
        List<Long> owners = new ArrayList<>();
        for (int cell = 0; grid != null && cell < grid.cells(); cell++) {
            NodeId owner = survey.cells().get(grid.id(cell));
            owners.add(owner == null ? 0 : owner.value());
        }
        return new ClusterStatus(System.currentTimeMillis(), hosts, owners);
    }

    private static Member member(ClusterScan.Member member) {
        return new Member(
                member.node().value(),
                member.load().draining(),
                member.silentMs(),
                Json.LENIENT.readTree(member.load().cells()));
    }
}
