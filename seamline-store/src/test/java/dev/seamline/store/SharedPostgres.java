package dev.seamline.store;

import dev.seamline.verify.postgres.ThrowawayPostgres;

/** One server for all tests that do not crash it. */
final class SharedPostgres {
    static final String AVAILABLE = "dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests";
    static final ThrowawayPostgres SERVER = ThrowawayPostgres.start("autovacuum=off");

    private SharedPostgres() {}
}
