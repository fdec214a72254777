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
import java.nio.file.Path;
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

    /** The exit status of a server that has drained because too many of its threads are stuck in handlers. */
    static final int STUCK_STATUS = 87;

    private static final String STUCK = "threads are stuck";

    private static final long REPORT_MS = 50;

    /** No check looks at the bodies in snapshots, so those are kept few and small, and one machine can hold many clients. */
    private static final Duration TICK = Duration.ofMillis(200);

    private static final int SNAPSHOT_BODIES = 16;

    private ServerMain() {}

    /** The arguments are the number of players, the folder of {@link HostileRules}, and then the server's flags. Its input gives the store and the API token. */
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
        int status = 1;
        try {
            status = serve(Seamline.server(game(Integer.parseInt(args[0]), Path.of(args[1])))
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
                    .flags(Arrays.copyOfRange(args, 2, args.length))
                    .start());
        } catch (StartException e) {
            System.out.println(e.getMessage());
        } finally {
            LogFlush.await();
            Runtime.getRuntime().halt(status);
        }
    }

    static Game game(int players, Path hostileFolder) {
        return TrialGame.of(players, TICK, new HostileRules(hostileFolder)::define);
    }

    /** Returns the exit status. */
    private static int serve(Server server) throws InterruptedException {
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
        Throwable failure = server.stopped().handle((none, cause) -> cause).join();
        if (failure == null) {
            return 0;
        }
        boolean stuck = String.valueOf(failure.getMessage()).contains(STUCK);
        System.out.println((stuck ? "" : FAILED) + failure.getMessage());
        return stuck ? STUCK_STATUS : 1;
    }

    private static final class Reporter implements Observer {
        @Override
        public void failed(EntityId entity, String what, Throwable cause) {
            boolean hostile =
                    cause instanceof OutOfMemoryError && what.contains(HostileRules.Chore.class.getSimpleName());
            if (!hostile && !TrialGame.isMeant(new SimObserver.Failure(entity, what, cause))) {
                System.out.println(FAILED + what + " of " + entity + " failed with " + cause);
            }
        }
    }
}
