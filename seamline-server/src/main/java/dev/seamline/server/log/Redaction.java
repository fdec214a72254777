package dev.seamline.server.log;

import java.net.SocketException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Takes secrets and payloads out of what is logged. */
public final class Redaction {
    static final String WITHHELD = "(withheld: it may quote data)";

    private static final int MAX_MESSAGE_CHARS = 2_000;

    /** A password may be before the host or in the query, and a webhook's secret in the path. */
    private static final Pattern URL = Pattern.compile("://(?:[^/\\s]*@)?([^/?#\\s]*+)([/?#]\\S*+)?");

    /** Its password may hold a slash, and then nothing tells where the host starts. */
    private static final Pattern POSTGRES_URL = Pattern.compile("(postgres(?:ql)?://)[^/\\s]*+/[^@\\s]*+@\\S*+");

    /** How the name of a secret ends, as in {@code access_token}, {@code apiToken} or {@code PGPASSWORD}. */
    private static final String SECRET_NAME =
            "(?i:password|passwd|secret|token|(?:api|access|private|secret)[_.-]?key)";

    private static final Pattern SECRET_KEY = Pattern.compile("(?:" + SECRET_NAME + "|(?i:authorization))$");

    private static final Pattern SECRET = Pattern.compile("(Bearer |whsec_|" + SECRET_NAME
            + "=)(?:\"[^\"]*+\"|'[^']*+'|\\S)\\S*+" + "|(?<![\\w-])eyJ[\\w-]++\\.[\\w-]++\\.[\\w-]*+");

    /** A record's {@code toString}, up to the last bracket that could close it. */
    private static final Pattern RECORD = Pattern.compile("(?s)(?<=\\w)\\[\\w++=(?:.*]|.*)");

    /** JSON is often quoted only in part, so all that follows its start goes. */
    private static final Pattern JSON = Pattern.compile("(?s)\\{\\s*+\".*");

    /** Their parsers put the text that they were given in their messages, as {@code Integer.parseInt} does. */
    private static final List<String> QUOTING_PACKAGES = List.of(
            "java.",
            "javax.",
            "jdk.",
            "sun.",
            "com.sun.",
            "tools.jackson.",
            "com.fasterxml.",
            "io.netty.",
            "com.nimbusds.");

    /** These tell of numbers, types and sockets, wherever they are thrown. */
    private static final List<Class<?>> HARMLESS = List.of(
            NullPointerException.class,
            IndexOutOfBoundsException.class,
            ArithmeticException.class,
            ClassCastException.class,
            NoSuchElementException.class,
            SocketException.class,
            LinkageError.class,
            VirtualMachineError.class);

    private Redaction() {}

    /** Cuts each URL down to its host, and blanks what looks like a token. */
    public static String withoutSecrets(String text) {
        String hosts = URL.matcher(POSTGRES_URL.matcher(text).replaceAll("$1..."))
                .replaceAll(
                        url -> Matcher.quoteReplacement("://" + url.group(1) + (url.group(2) == null ? "" : "/...")));
        return SECRET.matcher(hosts).replaceAll("$1...");
    }

    static boolean namesSecret(String key) {
        return SECRET_KEY.matcher(key).find();
    }

    /** As much of an exception's message as may be logged. */
    public static @Nullable String messageOf(Throwable thrown) {
        String message = thrown.getMessage();
        if (message == null) {
            return null;
        }
        // A wrapper often repeats the message of what it wraps.
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable link = thrown; link != null && seen.add(link); link = link.getCause()) {
            String said = link.getMessage();
            if (said != null && !said.isEmpty()) {
                message = message.replace(said, allowedOf(link, said));
            }
        }
        message = RECORD.matcher(message).replaceAll("[...]");
        message = withoutSecrets(JSON.matcher(message).replaceAll("{...}"));
        return message.length() > MAX_MESSAGE_CHARS ? message.substring(0, MAX_MESSAGE_CHARS) + "..." : message;
    }

    private static String allowedOf(Throwable thrown, String message) {
        if (thrown instanceof SQLException) {
            // A database shows the row or the statement on the further lines.
            return message.lines().findFirst().orElse("");
        }
        return mayQuoteData(thrown) ? WITHHELD : message;
    }

    private static boolean mayQuoteData(Throwable thrown) {
        StackTraceElement[] trace = thrown.getStackTrace();
        return thrown instanceof JacksonException
                || (trace.length > 0
                        && QUOTING_PACKAGES.stream().anyMatch(trace[0].getClassName()::startsWith)
                        && HARMLESS.stream().noneMatch(type -> type.isInstance(thrown)));
    }
}
