package dev.seamline.server;

import dev.seamline.verify.postgres.ThrowawayPostgres;

/** The database server of all tests that do not crash it. */
final class Postgres {
    static final String AVAILABLE = "dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests";
    static final ThrowawayPostgres SHARED = ThrowawayPostgres.start();

    private Postgres() {}
}
