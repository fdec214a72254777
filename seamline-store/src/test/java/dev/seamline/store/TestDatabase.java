package dev.seamline.store;

import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import org.junit.jupiter.api.Assumptions;

/** The two databases, for a test that runs on each. */
enum TestDatabase {
    SQLITE,
    POSTGRES;

    String empty(Path folder) {
        if (this == SQLITE) {
            return "jdbc:sqlite:" + folder.resolve("world.db");
        }
        Assumptions.assumeTrue(ThrowawayPostgres.availableForTests());
        return SharedPostgres.SERVER.newDatabase();
    }

    /** A store that release 0.1.0 wrote. */
    String released(Path folder) throws IOException, SQLException {
        String url = empty(folder);
        String dump = Files.readString(Path.of(
                "../seamline-server/src/test/resources/releases/0.1.0", name().toLowerCase(Locale.ROOT) + ".sql"));
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            if (this == SQLITE) {
                statement.executeUpdate(dump);
                statement.execute("PRAGMA journal_mode = WAL");
            } else {
                statement.execute(dump);
            }
        }
        return url;
    }
}
