package dev.seamline.cli.chaos;

import static java.util.Objects.requireNonNull;

import dev.seamline.verify.net.FaultProxy;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The PostgreSQL servers of a run: its database's, and a synchronous standby if there are to be promotions. */
final class Stores implements AutoCloseable {
    private static final String TIMEOUT_S = "10";

    private final Database database;
    private final @Nullable ThrowawayPostgres second;
    private volatile boolean secondIsPrimary;

    Stores(Database database, boolean withStandby) {
        this.database = database;
        second = withStandby ? first().startStandby() : null;
    }

    /** Starts a proxy before each server. The caller closes them. */
    List<FaultProxy> newProxies() {
        return second == null
                ? List.of(database.newProxy())
                : List.of(
                        database.newProxy(),
                        new FaultProxy(new InetSocketAddress(InetAddress.getLoopbackAddress(), second.port())));
    }

    /** The URL with these as its hosts. */
    String urlThrough(List<FaultProxy> proxies) {
        return database.urlAt(
                String.join(",", proxies.stream().map(FaultProxy::address).toList()));
    }

    /** The URL with all the servers as its hosts. */
    String url() {
        return second == null ? database.url() : first().withHost(database.url(), second);
    }

    private String primaryUrl() {
        return secondIsPrimary ? database.urlAt("127.0.0.1:" + primary().port()) : database.url();
    }

    /** A connection to the primary that does not wait long for a frozen one. */
    Connection connect() throws SQLException {
        Properties timeouts = new Properties();
        timeouts.setProperty("socketTimeout", TIMEOUT_S);
        timeouts.setProperty("loginTimeout", TIMEOUT_S);
        return DriverManager.getConnection(primaryUrl(), timeouts);
    }

    /** Crashes the primary, and starts it again after the outage. Faults of the store take turns. */
    synchronized void crash(Runnable outage) {
        primary().crash();
        outage.run();
        primary().restart();
        awaitStandby();
    }

    /** Crashes or freezes the primary, promotes the standby after the outage, and then makes a standby of the old primary. */
    synchronized void promote(boolean freeze, Runnable outage, Runnable oncePromoted) {
        ThrowawayPostgres old = primary();
        ThrowawayPostgres next = secondIsPrimary ? first() : requireNonNull(second);
        if (freeze) {
            old.freeze();
        } else {
            old.crash();
        }
        outage.run();
        next.promote();
        secondIsPrimary = !secondIsPrimary;
        oncePromoted.run();
        old.follow(next);
        awaitStandby();
    }

    /** A primary that has recovered shows commits that its standby lacks. One more commit waits until it has them all. */
    private void awaitStandby() {
        if (second == null) {
            return;
        }
        try (Connection connection = DriverManager.getConnection(primaryUrl());
                Statement statement = connection.createStatement()) {
            statement.execute("SELECT pg_logical_emit_message(true, 'chaos', '')");
        } catch (SQLException e) {
            throw new IllegalStateException("The primary takes no commit.", e);
        }
    }

    private ThrowawayPostgres first() {
        return database.throwaway().orElseThrow();
    }

    private ThrowawayPostgres primary() {
        return secondIsPrimary ? requireNonNull(second) : first();
    }

    @Override
    public void close() {
        if (second != null) {
            second.close();
        }
    }
}
