package dev.seamline.core.store;

import dev.seamline.core.model.HandlerId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;

/**
 * What has harmed the nodes that run the same {@linkplain JoinRequest#code code} as the one that asks.
 *
 * @param setAside oldest first
 * @param crashes one for each server, the latest first
 */
@ApiStatus.Internal
public record Incidents(List<SetAside> setAside, List<Crash> crashes) {
    /** How long a crash counts. It outlasts the longest wait of a supervisor before a restart. */
    public static final long CRASH_MS = 15 * 60 * 1000L;

    public static final Incidents NONE = new Incidents(List.of(), List.of());

    /**
     * A server of which a peer has evicted a node, within {@link #CRASH_MS}.
     *
     * @param atMs the time of the last such eviction
     * @param suspects the last {@link Batch#suspects} of the server's evicted and live nodes
     */
    public record Crash(long server, long atMs, List<HandlerId> suspects) {
        private Crash and(Crash sibling) {
            return new Crash(
                    server,
                    Math.max(atMs, sibling.atMs),
                    Stream.concat(suspects.stream(), sibling.suspects.stream())
                            .distinct()
                            .toList());
        }
    }

    /** From one crash for each evicted or live node, by rising ID, where a live node's time is 0. */
    public static Incidents of(List<SetAside> setAside, Collection<Crash> ofNodes) {
        Map<Long, Crash> byServer = new LinkedHashMap<>();
        ofNodes.forEach(crash -> byServer.merge(crash.server, crash, Crash::and));
        List<Crash> crashes = new ArrayList<>(byServer.values());
        crashes.removeIf(crash -> crash.atMs == 0);
        crashes.sort(Comparator.comparingLong(Crash::atMs).reversed());
        return new Incidents(setAside, crashes);
    }
}
