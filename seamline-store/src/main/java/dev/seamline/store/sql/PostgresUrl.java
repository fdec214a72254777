package dev.seamline.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seamline.core.config.Spelling;
import dev.seamline.core.store.StoreRefusedException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * A PostgreSQL URL, in JDBC's form or in libpq's, which providers hand out. It is checked before the driver sees it,
 * because the driver skips parameters that it does not know, and logs a URL that it cannot parse, password and all.
 */
public final class PostgresUrl {
    public static final String FORM = "postgres://USER:PASSWORD@HOST:PORT/DATABASE";
    static final String JDBC_PREFIX = "jdbc:postgresql://";

    private static final int MAX_CHARS = 4_096;
    private static final int MAX_HOSTS = 32;
    private static final String HOST = "(?:[\\w.%-]++|\\[[\\w:.%]++])(?::\\d{1,5})?";
    private static final String HOSTS = "(?<hosts>" + HOST + "(?:," + HOST + "){0," + (MAX_HOSTS - 1) + "})";
    private static final Pattern JDBC =
            Pattern.compile(JDBC_PREFIX + HOSTS + "/(?<database>[^/?&=@;]*)(?:\\?(?<query>.*))?");

    /** A password may hold anything, so it ends at the first {@code @} that the rest of a URL follows. */
    private static final Pattern LIBPQ =
            Pattern.compile("postgres(?:ql)?://(?:(?<user>[^:/?]*?)(?::(?<password>.*?))?@)??" + HOSTS
                    + "(?:/(?<database>[^/?&=@;]*))?(?:\\?(?<query>(?:[^=@]*=.*)?))?");

    /** The driver's names for libpq's parameters, where they differ. */
    private static final Map<String, PGProperty> LIBPQ_NAMES = Map.of(
            "application_name", PGProperty.APPLICATION_NAME,
            "channel_binding", PGProperty.CHANNEL_BINDING,
            "connect_timeout", PGProperty.CONNECT_TIMEOUT,
            "dbname", PGProperty.PG_DBNAME,
            "gssencmode", PGProperty.GSS_ENC_MODE,
            "host", PGProperty.PG_HOST,
            "port", PGProperty.PG_PORT,
            "require_auth", PGProperty.REQUIRE_AUTH,
            "sslnegotiation", PGProperty.SSL_NEGOTIATION,
            "target_session_attrs", PGProperty.TARGET_SERVER_TYPE);

    private final boolean jdbc;
    private final String hosts;
    private final String database;
    private final Map<PGProperty, String> parameters = new LinkedHashMap<>();

    /** Throws a {@link StoreRefusedException}, which quotes no password, if the URL is wrong. */
    public PostgresUrl(String url) {
        jdbc = url.strip().startsWith("jdbc:");
        Matcher parts = (jdbc ? JDBC : LIBPQ).matcher(url.strip());
        if (url.length() > MAX_CHARS || !parts.matches()) {
            throw malformed();
        }
        hosts = parts.group("hosts");
        database = decode(group(parts, "database"));
        if (!jdbc) {
            for (PGProperty part : List.of(PGProperty.USER, PGProperty.PASSWORD)) {
                if (!group(parts, part.getName()).isEmpty()) {
                    put(part, decode(parts.group(part.getName())));
                }
            }
        }
        readQuery(group(parts, "query"));
        requirePorts(hosts.replaceAll("(^|,)(\\[.*?]|[^:,]*):?", ",")
                + ','
                + parameters.getOrDefault(PGProperty.PG_PORT, ""));
        applyRootCertificate();
    }

    /** Whether the URL is meant for PostgreSQL. It may still be wrong. */
    public static boolean isPostgres(String url) {
        return Stream.of("jdbc:postgresql:", "postgres://", "postgresql://").anyMatch(url.strip()::startsWith);
    }

    /** The URL as the driver takes it, with the password. */
    public String toJdbc() {
        return JDBC_PREFIX
                + hosts
                + '/'
                + encode(database)
                + (parameters.isEmpty() ? "" : "?")
                + parameters.entrySet().stream()
                        .map(parameter -> parameter.getKey().getName() + '=' + encode(parameter.getValue()))
                        .collect(Collectors.joining("&"));
    }

    boolean sets(PGProperty parameter) {
        return parameters.containsKey(parameter);
    }

    Optional<String> get(PGProperty parameter) {
        return Optional.ofNullable(parameters.get(parameter));
    }

    int seconds(PGProperty parameter, int otherwise) {
        String value = get(parameter).orElse(Integer.toString(otherwise));
        if (!value.matches("\\d{1,6}")) {
            throw new StoreRefusedException("The store's URL has a wrong " + parameter.getName()
                    + ", so make it a whole number of seconds below a million.");
        }
        return Integer.parseInt(value);
    }

    public static StoreRefusedException malformed() {
        return new StoreRefusedException("The store's URL is malformed, so write it as " + FORM + " or " + JDBC_PREFIX
                + "HOST:PORT/DATABASE?user=USER&password=PASSWORD.");
    }

    private static String group(Matcher parts, String name) {
        return Optional.ofNullable(parts.group(name)).orElse("");
    }

    private void readQuery(String query) {
        // What follows a password may be a piece of it, and so may what comes before an '@'.
        boolean maybeSecret = query.contains("@");
        for (String pair : query.split("&", -1)) {
            if (pair.isEmpty()) {
                continue;
            }
            String[] sides = pair.split("=", 2);
            PGProperty parameter = LIBPQ_NAMES.getOrDefault(sides[0], PGProperty.forName(sides[0]));
            if (parameter == null) {
                throw unknown(sides[0], maybeSecret);
            }
            put(parameter, sides.length == 1 ? "" : decode(sides[1]));
            maybeSecret |= sides[0].endsWith("password");
        }
    }

    private static StoreRefusedException unknown(String name, boolean maybeSecret) {
        Set<String> known = new TreeSet<>(LIBPQ_NAMES.keySet());
        Stream.of(PGProperty.values()).forEach(parameter -> known.add(parameter.getName()));
        Optional<String> meant = Spelling.nearest(name, known);
        boolean shown = name.matches("[\\w.-]{1,64}") && !maybeSecret;
        return new StoreRefusedException("The store's URL has "
                + (shown ? "the unknown parameter " + name : "an unknown parameter")
                + meant.map(other -> ". Did you mean " + other + '?')
                        .orElse(shown ? ", so remove it." : ", so remove it, or write a password's & as %26."));
    }

    private void put(PGProperty parameter, String value) {
        // The driver takes any other word for false, and an empty sslmode for the default.
        List<String> choices = parameter == PGProperty.SSL_MODE
                ? List.of(parameter.getChoices())
                : parameter == PGProperty.SSL && !value.isEmpty() ? List.of("true", "false") : List.of();
        if (!choices.isEmpty() && !choices.contains(value.toLowerCase(Locale.ROOT))) {
            throw new StoreRefusedException("The store's URL has a wrong " + parameter.getName() + ", so make it "
                    + String.join(" or ", choices) + '.');
        }
        String earlier = parameters.put(parameter, value);
        if (earlier != null && !earlier.equals(value)) {
            throw new StoreRefusedException("The store's URL gives " + parameter.getName() + " twice, so keep one.");
        }
    }

    private static void requirePorts(String ports) {
        for (String port : ports.split(",", -1)) {
            if (!port.isEmpty() && !(port.matches("0*[1-9]\\d{0,4}") && Integer.parseInt(port) <= 0xFFFF)) {
                throw malformed();
            }
        }
    }

    /** Whoever names a root expects it to be checked, as libpq does. The driver would not look at it. */
    private void applyRootCertificate() {
        String root = parameters.get(PGProperty.SSL_ROOT_CERT);
        if (root == null || sets(PGProperty.SSL_FACTORY)) {
            return;
        }
        boolean system = root.equals("system");
        boolean ssl = !parameters.getOrDefault(PGProperty.SSL, "false").equalsIgnoreCase("false");
        String mode = parameters
                .getOrDefault(PGProperty.SSL_MODE, system || ssl ? "verify-full" : "prefer")
                .toLowerCase(Locale.ROOT);
        // Anybody can get a certificate from a public authority, so there the host's name must be checked too.
        if (!mode.matches(system ? "verify-full" : "require|verify-.*")) {
            throw new StoreRefusedException(
                    "The store's URL has an sslrootcert that would not protect it, so add sslmode=verify-full.");
        }
        parameters.put(PGProperty.SSL_MODE, mode.equals("require") ? "verify-ca" : mode);
        if (system) {
            parameters.remove(PGProperty.SSL_ROOT_CERT);
            parameters.put(PGProperty.SSL_FACTORY, DefaultJavaSSLFactory.class.getName());
        }
    }

    /** Only in JDBC's form is a plus a space. */
    private String decode(String text) {
        try {
            return URLDecoder.decode(jdbc ? text : text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new StoreRefusedException(
                    "The store's URL is malformed by a % that starts no escape, so write it as %25.");
        }
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
