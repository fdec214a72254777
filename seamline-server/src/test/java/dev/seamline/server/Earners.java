package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.ClientOptions;
import dev.seamline.client.SeamlineClient;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Clients that each keep one action open, and count its answers where no server's crash can reach. */
final class Earners {
    final List<SeamlineClient> clients = new ArrayList<>();

    private final Map<SeamlineClient, AtomicLong> applied = new ConcurrentHashMap<>();
    private final List<CompletableFuture<Void>> ended = new ArrayList<>();
    private final List<Object> refusals = new CopyOnWriteArrayList<>();
    private volatile boolean stopping;

    /** Spreads them over the width of the world. Each connects to the first server, and knows the others. */
    Earners(TestServers rig, int count, URI... servers) {
        for (int i = 0; i < count; i++) {
            SeamlineClient.Builder builder = SeamlineClient.builder(servers[0], "earner" + i)
                    .options(options -> options.withChecking(ClientOptions.Checking.RESEND));
            Arrays.stream(servers).skip(1).forEach(builder::server);
            SeamlineClient client = rig.connect(builder);
            TestServers.get(client.act(new Meadow.Jump((i + 0.5) * Meadow.SIDE / count, 10)));
            clients.add(client);
            applied.put(client, new AtomicLong());
            ended.add(new CompletableFuture<>());
            earn(client, ended.get(i));
        }
    }

    private void earn(SeamlineClient client, CompletableFuture<Void> end) {
        client.act(new Meadow.Earn()).whenComplete((result, failure) -> {
            if (result != null && result.applied()) {
                applied.get(client).incrementAndGet();
            } else {
                refusals.add(result == null ? failure : result);
            }
            if (stopping || failure != null) {
                end.complete(null);
            } else {
                client.eventLoop().schedule(() -> earn(client, end), 5, TimeUnit.MILLISECONDS);
            }
        });
    }

    /** Returns once each has had an answer to an action made after this call. */
    void awaitProgress() {
        Map<AtomicLong, Long> before =
                applied.values().stream().collect(Collectors.toMap(count -> count, AtomicLong::get));
        TestServers.soon()
                .until(() -> before.keySet().stream().allMatch(count -> count.get() >= before.get(count) + 2));
    }

    void assertEachActionAppliedOnce(String db) {
        awaitProgress();
        stopping = true;
        ended.forEach(TestServers::get);
        assertThat(refusals).isEmpty();
        TestServers.soon()
                .untilAsserted(() -> applied.forEach((client, count) ->
                        assertThat(TestServers.balance(client, "gold")).isEqualTo(count.get())));
        TestServers.assertAuditIsClean(db);
    }
}
