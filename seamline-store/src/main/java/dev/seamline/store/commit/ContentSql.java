package dev.seamline.store.commit;

import dev.seamline.core.model.Digest;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.ContentVersion;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.NodeSql;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The versions of the content in a database. A file that several versions have is stored once. */
public record ContentSql(Dialect dialect) implements ContentStore {
    private record File(String name, long digest, String text) {}

    private static final Sql<Once> VERSIONS = new Sql<>("""
            SELECT number, digest, shipped, note, at_ms FROM content_version
            WHERE number < :before ORDER BY number DESC LIMIT :limit""");
    private static final Sql<Once> FILES = new Sql<>("""
            SELECT f.name, t.text FROM content_file f JOIN content_text t ON t.digest = f.digest
            WHERE f.version = :version""");
    private static final Sql<Once> ADD_VERSION = new Sql<>("""
            INSERT INTO content_version (number, digest, shipped, note, at_ms)
            VALUES (:version, :all, :shipped = 1, :note, {now})""");
    private static final Sql<File> ADD_TEXT = new Sql<File>(
                    "INSERT INTO content_text (digest, text) SELECT :digest, :text {from} WHERE TRUE ON CONFLICT DO NOTHING")
            .number("digest", File::digest)
            .text("text", File::text);
    private static final Sql<File> ADD_FILE = new Sql<File>(
                    "INSERT INTO content_file (version, name, digest) SELECT :version, :name, :digest {from}")
            .text("name", File::name)
            .number("digest", File::digest);

    @Override
    public List<ContentVersion> versions(long before, int limit) {
        return dialect.list(
                new Script().set("before", before).set("limit", limit),
                VERSIONS,
                row -> new ContentVersion(
                        row.getLong(1), row.getString(2), row.getBoolean(3), row.getString(4), row.getLong(5)));
    }

    @Override
    public Map<String, String> files(long version) {
        Map<String, String> files = new TreeMap<>();
        dialect.call(
                new Script().set("version", version).read(FILES, row -> files.put(row.getString(1), row.getString(2))));
        return files;
    }

    @Override
    public boolean add(String game, ContentVersion version, Map<String, String> files) {
        List<File> rows = files.entrySet().stream()
                .map(file -> new File(file.getKey(), Digest.of(file.getKey(), file.getValue()), file.getValue()))
                .toList();
        try {
            dialect.run(new Script()
                    .set("game", game)
                    .set("version", version.number())
                    .set("all", version.digest())
                    .set("shipped", version.shipped() ? 1 : 0)
                    .set("note", version.note())
                    .fence(ShapeSql.CLAIM_STORE)
                    .run(ADD_VERSION)
                    .run(ADD_TEXT, rows)
                    .run(ADD_FILE, rows));
            return true;
        } catch (Script.FenceMissed e) {
            throw StoreRefusedException.otherGame(
                    dialect.list(new Script(), NodeSql.GAME, row -> row.getString(1))
                            .get(0),
                    game);
        } catch (SQLException e) {
            if (dialect.duplicateIn(e) == null) {
                throw Dialect.failed(e);
            }
            return false;
        }
    }
}
