package dev.seamline.cli.chaos;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.store.sql.PostgresUrl;
import dev.seamline.verify.net.FaultProxy;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The database of a fault run or a benchmark: the one that was given, or else a throwaway PostgreSQL. */
public final class Database implements AutoCloseable {
    private static final String PREFIX = "jdbc:postgresql://";
    private static final Pattern ONE_HOST =
            Pattern.compile(PREFIX + "([\\w.-]+|\\[[\\p{XDigit}:]+])(?::(\\d{1,5}))?(/.*)");
    private static final int DEFAULT_PORT = 5432;

    private final @Nullable ThrowawayPostgres throwaway;
    private final String url;

    /** {@code settings} are for the throwaway server's postgresql.conf. */
    public Database(@Nullable String given, String... settings) {
        if (given != null) {
            throwaway = null;
            url = PostgresUrl.isPostgres(given) ? new PostgresUrl(given).toJdbc() : given;
        } else if (ThrowawayPostgres.available()) {
            throwaway = ThrowawayPostgres.start(settings);
            url = throwaway.newDatabase();
        } else {
            throw new CommandFailedException("PostgreSQL's server binaries were not found, so install them and put"
                    + " their pg_config on the PATH, or name a database with --db.");
        }
    }

    /** In JDBC's form. */
    public String url() {
        return url;
    }

    public boolean isPostgres() {
        return url.startsWith(PREFIX);
    }

    /** The server, if it is this run's own and so may be crashed. */
    public Optional<ThrowawayPostgres> throwaway() {
        return Optional.ofNullable(throwaway);
    }

    /** Starts a proxy before the database. The caller closes it. */
    public FaultProxy newProxy() {
        Matcher parts = parts();
        int port = parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
        return new FaultProxy(new InetSocketAddress(parts.group(1), port));
    }

    public String urlThrough(FaultProxy proxy) {
        return urlAt(proxy.address());
    }

    /** Its URL with other hosts. */
    String urlAt(String hosts) {
        return PREFIX + hosts + parts().group(3);
    }

    private Matcher parts() {
        Matcher parts = ONE_HOST.matcher(url);
        if (!parts.matches()) {
            throw new CommandFailedException("Only one PostgreSQL server can be put behind a proxy, so write --db as "
                    + PREFIX + "HOST:PORT/DATABASE, or leave it out.");
        }
        return parts;
    }

    @Override
    public void close() {
        throwaway().ifPresent(ThrowawayPostgres::close);
    }
}
