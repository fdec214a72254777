package dev.seamline.cli.chaos;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Observer;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import dev.seamline.server.StartException;
import dev.seamline.server.log.LogFlush;
import dev.seamline.testkit.sim.SimObserver;
import dev.seamline.verify.trial.EconomyRules;
import dev.seamline.verify.trial.TrialGame;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** One server process of a run. It reports to its parent in lines, and ends when its parent does. */
final class ServerMain {
    static final String READY = "@ready";
    static final String NODES = "@nodes ";
    static final String FAILED = "@failed ";

    private static final long REPORT_MS = 50;

    /** No check looks at the bodies in snapshots, so those are kept few and small, and one machine can hold many clients. */
    private static final Duration TICK = Duration.ofMillis(200);

    private static final int SNAPSHOT_BODIES = 16;

    private ServerMain() {}

    /** The arguments are the number of players, and then the server's flags. Its input gives the store and the API token. */
    public static void main(String[] args) throws IOException, InterruptedException {
        BufferedReader parent = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        String db = parent.readLine();
        String apiToken = parent.readLine();
        var unused = CompletableFuture.runAsync(
                () -> {
                    parent.lines().forEach(line -> {});
                    Runtime.getRuntime().halt(1);
                },
                task -> new Thread(task, "parent").start());
        try {
            serve(Seamline.server(game(Integer.parseInt(args[0])))
                    .db(db)
                    .authenticator(Optional::of)
                    .apiToken(apiToken)
                    .service(EconomyRules.JUDGE, request -> "fair")
                    .observer(new Reporter())
                    // So that entities go dormant, wake and give up their rows many times in one run.
                    .limit(Limit.IDLE_MS, 3_000)
                    .limit(Limit.ENDED_MS, 5_000)
                    .limit(Limit.REWARD_FOLD_MS, 3_000)
                    .limit(Limit.SNAPSHOT_BODIES, SNAPSHOT_BODIES)
                    .flags(Arrays.copyOfRange(args, 1, args.length))
                    .start());
        } catch (StartException e) {
            System.out.println(e.getMessage());
        } finally {
            LogFlush.await();
            Runtime.getRuntime().halt(1);
        }
    }

    static Game game(int players) {
        return TrialGame.of(players, TICK, (rules, heroes) -> {});
    }

    private static void serve(Server server) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "drain"));
        System.out.println(READY);
        String reported = "";
        while (!server.stopped().isDone()) {
            String nodes = server.nodes().stream().map(node -> "" + node.id()).collect(Collectors.joining(" "));
            if (!nodes.equals(reported)) {
                reported = nodes;
                System.out.println(NODES + nodes);
            }
            Thread.sleep(REPORT_MS);
        }
        server.stopped()
                .exceptionally(failure -> {
                    System.out.println(FAILED + failure.getMessage());
                    return null;
                })
                .join();
    }

    private static final class Reporter implements Observer {
        @Override
        public void failed(EntityId entity, String what, Throwable cause) {
            if (!TrialGame.isMeant(new SimObserver.Failure(entity, what, cause))) {
                System.out.println(FAILED + what + " of " + entity + " failed with " + cause);
            }
        }
    }
}
