package dev.seamline.server;

import dev.seamline.protocol.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A copy of a store that a release wrote, with all its times moved by one amount, so that no test depends on the date. */
record ReleasedStore(String db, ReleasedStoreFacts facts) {
    static final Path RELEASES = Path.of("src/test/resources/releases");

    /** Milliseconds since 1970 have 13 digits. Ticks have fewer, and digests more. */
    private static final Pattern MILLISECONDS = Pattern.compile("(?<![\\w-])\\d{13}(?!\\w)");

    private static final Pattern INSTANT = Pattern.compile("20\\d\\d-\\d\\d-\\d\\dT[\\d:.]+Z");

    /** Makes the copy as if its last server had stopped this long ago. */
    static ReleasedStore load(String release, Databases database, Path folder, Duration age)
            throws IOException, SQLException {
        String name = RELEASES.resolve(release)
                .resolve(database.name().toLowerCase(Locale.ROOT))
                .toString();
        ReleasedStoreFacts facts = Json.LENIENT.readValue(Path.of(name + ".json"), ReleasedStoreFacts.class);
        long shiftMs = Instant.now().minus(age).toEpochMilli() - facts.stoppedAtMs();
        String dump = Files.readAllLines(Path.of(name + ".sql")).stream()
                // A result's digest covers the times in its log.
                .map(line -> line.contains("replay_page VALUES") ? line : shifted(line, shiftMs))
                .collect(Collectors.joining("\n"));
        String db = database.create(folder);
        try (var connection = DriverManager.getConnection(db);
                var statement = connection.createStatement()) {
            // SQLite's driver runs a whole script only as an update, and PostgreSQL's runs none with a SELECT so.
            if (database == Databases.SQLITE) {
                statement.executeUpdate(dump);
            } else {
                statement.execute(dump);
            }
        }
        return new ReleasedStore(db, facts);
    }

    private static String shifted(String line, long shiftMs) {
        String numbers =
                MILLISECONDS.matcher(line).replaceAll(time -> Long.toString(Long.parseLong(time.group()) + shiftMs));
        return INSTANT.matcher(numbers)
                .replaceAll(
                        time -> Instant.parse(time.group()).plusMillis(shiftMs).toString());
    }
}
