package dev.seamline.store.sql;

import dev.seamline.core.store.StoreRefusedException;
import org.postgresql.PGProperty;

/** The kind of PostgreSQL server that a store connects to. */
enum Wanted {
    PRIMARY,
    PRIMARY_IF_ANY,
    STANDBY,
    STANDBY_IF_ANY;

    /** What a store that only reads wants. The URL may say it in the driver's words or in libpq's. */
    static Wanted byReader(PostgresUrl url) {
        return switch (url.get(PGProperty.TARGET_SERVER_TYPE).orElse("any")) {
            case "primary", "master", "read-write" -> PRIMARY;
            case "any", "preferPrimary" -> PRIMARY_IF_ANY;
            case "secondary", "slave", "standby", "read-only" -> STANDBY;
            case "preferSecondary", "preferSlave", "prefer-standby" -> STANDBY_IF_ANY;
            default ->
                throw new StoreRefusedException("The store's URL has an unknown targetServerType or"
                        + " target_session_attrs, so make it primary or remove it.");
        };
    }

    static Wanted byWriter(PostgresUrl url) {
        if (!byReader(url).prefers(/* primary= */ true)) {
            throw new StoreRefusedException("The store's URL asks for a standby with targetServerType or"
                    + " target_session_attrs, but this program writes, so make it primary or remove it.");
        }
        return PRIMARY;
    }

    boolean prefers(boolean primary) {
        return primary == (this == PRIMARY || this == PRIMARY_IF_ANY);
    }

    boolean allows(boolean primary) {
        return prefers(primary) || this == PRIMARY_IF_ANY || this == STANDBY_IF_ANY;
    }
}
