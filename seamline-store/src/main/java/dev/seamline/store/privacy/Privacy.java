package dev.seamline.store.privacy;

import dev.seamline.api.EntityId;
import dev.seamline.store.query.Search;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Script;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The store's part in exporting and erasing a player. Each call blocks, and most pass over whole tables. */
public final class Privacy {
    private final Dialect dialect;

    public Privacy(Dialect dialect) {
        this.dialect = dialect;
    }

    public PlayerExport export(EntityId player) {
        try (Search search = Search.patient(dialect)) {
            return PlayerExport.of(player, search);
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }

    /** Whether the player has a row or a message, which only its owner may take away. */
    public boolean isHeld(EntityId player) {
        try (Search search = Search.patient(dialect)) {
            String query =
                    "SELECT id FROM entity WHERE id = ? UNION ALL SELECT receiver FROM message WHERE receiver = ? LIMIT 1";
            return !search.list(query, RowReaders::id, player.text(), player.text())
                    .isEmpty();
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }

    /** The rows that no server can read, and so no owner can change, each with the reason. */
    public Map<EntityId, String> setAside() {
        try (Search search = Search.patient(dialect)) {
            return search
                    .list(
                            "SELECT id, problem FROM entity WHERE problem IS NOT NULL",
                            row -> Map.entry(RowReaders.id(row), row.getString(2)))
                    .stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }

    /** The other entities whose rows hold the player's ID. Only their owners may change them. */
    public List<EntityId> entitiesNaming(EntityId player) {
        try (Search search = Search.patient(dialect)) {
            return search.naming(player, "entity", "(coalesce(state, '') || runtime)", RowReaders::id).stream()
                    .filter(id -> !id.equals(player))
                    .toList();
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }

    /**
     * Puts a pseudonym in the place of a player that has no row, in every other table, as one transaction.
     *
     * @return the rows that changed, or nothing if the player has a row, or one of the others changed meanwhile
     */
    public OptionalLong rename(EntityId player, EntityId pseudonym) {
        ErasureSql rewrite = new ErasureSql(player, pseudonym);
        try {
            long rows;
            try (Search search = Search.patient(dialect)) {
                // A wallet in the snapshot would be missing from the pseudonym's account.
                if (!search.list("SELECT id FROM entity WHERE id = ?", RowReaders::id, player.text())
                        .isEmpty()) {
                    return OptionalLong.empty();
                }
                rows = rewrite.prepare(search);
            }
            dialect.run(rewrite.script());
            return OptionalLong.of(rows);
        } catch (Script.FenceMissed e) {
            return OptionalLong.empty();
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }
}
