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
public record Privacy(Dialect dialect) {

    public PlayerExport export(EntityId player) {
        return Search.runWithoutTimeout(dialect, search -> PlayerExport.of(player, search));
    }

    /** Whether the player has a row or a message, which only its owner may take away. */
    public boolean isHeld(EntityId player) {
        String query =
                "SELECT id FROM entity_row WHERE id = ? UNION ALL SELECT receiver FROM message WHERE receiver = ? LIMIT 1";
        List<EntityId> found = Search.runWithoutTimeout(
                dialect, search -> search.list(query, RowReaders::id, player.text(), player.text()));
        return !found.isEmpty();
    }

    /** The rows that no server can read, and so no owner can change, each with the reason. */
    public Map<EntityId, String> setAside() {
        String query = "SELECT id, problem FROM entity_row WHERE problem IS NOT NULL";
        List<Map.Entry<EntityId, String>> found = Search.runWithoutTimeout(
                dialect, search -> search.list(query, row -> Map.entry(RowReaders.id(row), row.getString(2))));
        return found.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The other entities whose rows hold the player's ID. Only their owners may change them. */
    public List<EntityId> entitiesNaming(EntityId player) {
        // The LIMIT keeps the planner from joining the chunks anew for each mention of the text.
        String texts = "(SELECT id, coalesce(state, '') || runtime AS text FROM entity LIMIT " + Long.MAX_VALUE + ") e";
        List<EntityId> found =
                Search.runWithoutTimeout(dialect, search -> search.naming(player, "id", texts, "text", RowReaders::id));
        return found.stream().filter(id -> !id.equals(player)).toList();
    }

    /**
     * Puts a pseudonym in the place of a player that has no row, in every other table, as one transaction.
     *
     * @return the rows that changed, or nothing if the player has a row, or one of the others changed meanwhile
     */
    public OptionalLong rename(EntityId player, EntityId pseudonym) {
        ErasureSql rewrite = new ErasureSql(player, pseudonym);
        OptionalLong rows = Search.runWithoutTimeout(dialect, search -> {
            List<EntityId> own = search.list("SELECT id FROM entity_row WHERE id = ?", RowReaders::id, player.text());
            // A wallet in the snapshot would be missing from the pseudonym's account.
            return own.isEmpty() ? OptionalLong.of(rewrite.prepare(search)) : OptionalLong.empty();
        });
        try {
            if (rows.isPresent()) {
                dialect.run(rewrite.script());
            }
            return rows;
        } catch (Script.FenceMissed e) {
            return OptionalLong.empty();
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }
}
