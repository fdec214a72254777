package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.protocol.Outcome;
import dev.seamline.store.JdbcStore;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.awaitility.core.ConditionFactory;
import org.slf4j.LoggerFactory;

/** Opens servers and clients for one test, and closes them after it. */
public final class TestServers implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    public static ConditionFactory soon() {
        return await().pollInSameThread().pollInterval(Duration.ofMillis(10)).atMost(PATIENCE);
    }

    static <T> T get(CompletableFuture<T> future) {
        return future.copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }

    public static String sqlite(Path folder) {
        return "jdbc:sqlite:" + folder.resolve("world.db");
    }

    static ServerBuilder meadow(String db) {
        return Seamline.server(Meadow.game()).db(db).port(0);
    }

    static int status(int port, String path) throws IOException, InterruptedException {
        return HTTP.send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    static long balance(SeamlineClient client, String asset) {
        return client.status().map(status -> status.balance(asset)).orElse(0L);
    }

    static long node(SeamlineClient client) {
        return client.snapshot().map(WorldSnapshot::node).orElse(0L);
    }

    static void earn(SeamlineClient client) {
        assertThat(get(client.act(new Meadow.Earn())).outcome()).isEqualTo(Outcome.APPLIED);
    }

    static void assertAuditIsClean(String db) {
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            assertThat(Audit.of(store).violations()).isEmpty();
        }
    }

    /** Runs SQL behind the servers' backs, and returns the first value that it gives. */
    public static String sql(String db, String sql) {
        try (var connection = DriverManager.getConnection(db);
                Statement statement = connection.createStatement()) {
            ResultSet row = statement.execute(sql) ? statement.getResultSet() : null;
            return row != null && row.next() ? row.getString(1) : null;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    <T extends AutoCloseable> T own(T resource) {
        opened.push(resource);
        return resource;
    }

    /** Passes on each line that is logged until the test ends. */
    void listenToTheLog(Consumer<ILoggingEvent> listener) {
        Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                listener.accept(event);
            }
        };
        appender.start();
        root.addAppender(appender);
        own(() -> root.detachAppender(appender));
    }

    Server start(ServerBuilder builder) {
        return own(builder.start());
    }

    SeamlineClient connect(URI server, String token) {
        return connect(SeamlineClient.builder(server, token));
    }

    SeamlineClient connect(SeamlineClient.Builder builder) {
        SeamlineClient client = own(builder.connect());
        get(client.ready());
        return client;
    }

    @Override
    public void close() {
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
