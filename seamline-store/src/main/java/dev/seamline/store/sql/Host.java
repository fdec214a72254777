package dev.seamline.store.sql;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** One host of a PostgreSQL URL, and how to log in to it. */
final class Host {
    private static final int CONNECT_TIMEOUT_S = 5;
    private static final int CALL_TIMEOUT_S = 15;

    /** Failover and the planning of statements rest on the store's own values of these. */
    static final Map<PGProperty, String> OWN_PARAMETERS = Map.of(
            PGProperty.TCP_KEEP_ALIVE, "true",
            PGProperty.PREPARE_THRESHOLD, "1",
            PGProperty.LOG_SERVER_ERROR_DETAIL, "false");

    /** For each step of a login. As in the driver, 0 is no limit. */
    final int connectTimeoutS;

    /** For a whole call. As in the driver, 0 is no limit. */
    final int callTimeoutS;

    private final PostgresUrl url;
    private final String name;
    private final int port;
    private final boolean oneOfSeveral;

    private Host(PostgresUrl url, String name, int port, boolean oneOfSeveral) {
        this.url = url;
        this.name = name;
        this.port = port;
        this.oneOfSeveral = oneOfSeveral;
        this.connectTimeoutS = url.seconds(PGProperty.CONNECT_TIMEOUT, CONNECT_TIMEOUT_S);
        this.callTimeoutS = url.seconds(PGProperty.SOCKET_TIMEOUT, CALL_TIMEOUT_S);
    }

    static List<Host> allOf(PostgresUrl url) {
        PGSimpleDataSource parsed = parse(url);
        String[] names = parsed.getServerNames();
        int[] ports = parsed.getPortNumbers();
        if (names.length != ports.length) {
            throw PostgresUrl.malformed();
        }
        return IntStream.range(0, names.length)
                .mapToObj(i -> new Host(url, names[i], ports[i], names.length > 1))
                .toList();
    }

    private static PGSimpleDataSource parse(PostgresUrl url) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        try {
            source.setUrl(url.toJdbc());
        } catch (IllegalArgumentException e) {
            // Without its cause, which quotes the URL.
            throw PostgresUrl.malformed();
        }
        return source;
    }

    PostgresSession logIn(String application) throws SQLException {
        return logIn(application, connectTimeoutS, callTimeoutS);
    }

    /** A login for a short look. Nobody waits for it, so it has a limit whatever the URL says. */
    PostgresSession probe() throws SQLException {
        return logIn("seamline-probe", probeTimeoutS(), probeTimeoutS());
    }

    int probeTimeoutS() {
        return connectTimeoutS == 0 ? CONNECT_TIMEOUT_S : connectTimeoutS;
    }

    private PostgresSession logIn(String application, int loginS, int callS) throws SQLException {
        PGSimpleDataSource source = parse(url);
        source.setServerNames(new String[] {name});
        source.setPortNumbers(new int[] {port});
        source.setApplicationName(application);
        OWN_PARAMETERS.forEach(source::setProperty);
        // Hosts does the choosing, since the driver tries one host after another and goes by what it saw 10 s ago.
        source.setTargetServerType("any");
        // The system accepts connections for a frozen server, so the reads of a login need the limit too.
        source.setConnectTimeout(loginS);
        source.setSocketTimeout(loginS);
        if (!url.sets(PGProperty.SSL_RESPONSE_TIMEOUT)) {
            source.setSslResponseTimeout(loginS * 1_000);
        }
        if (!url.sets(PGProperty.SOCKET_FACTORY)) {
            source.setSocketFactory(PlainSockets.class.getName());
        }
        return PostgresSession.open(this, source, oneOfSeveral, callS);
    }

    @Override
    public String toString() {
        return name + ':' + port;
    }
}
