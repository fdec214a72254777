package dev.seamline.server;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.store.Fenced;
import dev.seamline.server.base.time.Vitals;
import dev.seamline.server.edge.http.ApiTokens;
import dev.seamline.server.log.LogFlush;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/** A server as a whole process: its arguments, its signals and its exit status. */
final class Program {
    private static final int FAILED = 1;
    private static final int WRONG_USAGE = 2;
    private static final int LOST_COMMITS = 3;

    private Program() {}

    static int run(ServerBuilder builder, String... args) {
        if (Thread.getDefaultUncaughtExceptionHandler() == null) {
            // The JVM's own would print the exception's message as it is.
            Thread.setDefaultUncaughtExceptionHandler((thread, cause) ->
                    LoggerFactory.getLogger(Program.class).error("The thread {} has died.", thread.getName(), cause));
        }
        Server server;
        try {
            if (!new Configuration(builder, System.getenv()).read(args)) {
                return 0;
            }

            server = builder.start();
        } catch (StartException e) {
            LogFlush.await();
            int status = failed(e);
            return e.isUsage() ? WRONG_USAGE : status;
        }
        CompletableFuture<Integer> status = server.stopped().handle((none, failure) -> {
            if (failure == null) {
                return 0;
            }
            return failed(failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure);
        });
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            server.close();
                            LogFlush.await();
                            // The JVM would report the signal, which makes a clean drain look like a crash.
                            Runtime.getRuntime().halt(status.join());
                        },
                        "seamline-drain"));
        System.out.println(builder.game.name() + " is serving at " + server.uri());
        if (builder.site != ServerBuilder.NO_SITE) {
            System.out.println("Play at " + server.consoleUri().resolve("/"));
        }
        System.out.println("The console is at " + server.consoleUri());
        if (server.consoleUri().getFragment() == null && !builder.secrets.hasApiToken()) {
            System.out.println("To open it, start the server with " + ApiTokens.WRITE_VARIABLE + " set.");
        }
        return await(status);
    }

    /** A process whose heap stays full may never get as far as a status, so this ends it with no allocation. */
    private static int await(CompletableFuture<Integer> status) {
        byte[] lastWords = (Vitals.STAYS_FULL + System.lineSeparator()).getBytes(StandardCharsets.UTF_8);
        // Links the call while there is room for that.
        System.err.write(lastWords, 0, 0);
        Thread waiting = Thread.currentThread();
        var unused = status.whenComplete((code, failure) -> LockSupport.unpark(waiting));
        while (!status.isDone()) {
            if (Vitals.hasNoRoomToStop()) {
                try {
                    System.err.write(lastWords, 0, lastWords.length);
                } finally {
                    Runtime.getRuntime().halt(FAILED);
                }
            }
            var unusedInterrupt = Thread.interrupted();
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        }
        return status.join();
    }

    /** Says why, and returns the exit status. */
    private static int failed(Throwable failure) {
        System.err.println(failure.getMessage());
        return String.valueOf(failure.getMessage()).startsWith(Fenced.STORE_WENT_BACK) ? LOST_COMMITS : FAILED;
    }
}
