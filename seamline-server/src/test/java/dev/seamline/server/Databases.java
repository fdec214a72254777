package dev.seamline.server;

import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** The two databases, for tests that run on both. */
enum Databases {
    SQLITE,
    POSTGRES;

    String create(Path folder) {
        if (this == SQLITE) {
            return TestServers.sqlite(folder);
        }
        Assumptions.assumeTrue(ThrowawayPostgres.availableForTests());
        return Postgres.SHARED.newDatabase();
    }
}
