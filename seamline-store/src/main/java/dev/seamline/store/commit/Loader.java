package dev.seamline.store.commit;

import static dev.seamline.store.sql.NodeSql.isLive;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.SettlementRows;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Json;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The claims and reads of one batch, and what they found. */
public final class Loader {
    /** The leader of the group of {@code :id}. A row whose leader is gone leads itself. */
    private static final String LEADER = """
            (SELECT coalesce((SELECT l.id FROM entity_row l WHERE l.id = f.leader), f.id) FROM entity_row f WHERE f.id = :id)""";

    /** Looks first, because ON CONFLICT alone would wait for the open transaction of the row's owner. */
    private static final Sql<EntityId> MAKE_BLANK = byId("""
            INSERT INTO entity_row (id, owner, epoch, version, state_version, wallet, pending, runtime)
            SELECT :id, :node, 1, 0, 0, '{}', '{}', '{}' {from}
            WHERE (SELECT 1 FROM entity_row e WHERE e.id = :id) IS NULL ON CONFLICT DO NOTHING""");

    /**
     * Whoever locks the leader gets the group. Taking a lock shows a row's newest version, whose owner may be a node too
     * new for this statement's snapshot and so seem dead. Comparing epochs with the snapshot's own row catches that.
     */
    private static final String LOCK_LEADER = """
            (SELECT h.id FROM entity_row h
            WHERE h.id = $leader AND (coalesce(h.owner, 0) = :node OR NOT $headIsLive)
                AND h.epoch + 0 = (SELECT s.epoch FROM entity_row s WHERE s.id = h.id) {trylock})""".replace(
                    "$leader", LEADER.replace(":id", "(SELECT jsonb(:claims)) ->> $place"))
            .replace("$headIsLive", isLive("h.owner"));

    private static final String GROUP_BYTES = """
            (SELECT CAST(coalesce(sum(coalesce(octet_length(m.state), 0)
                + octet_length(m.wallet) + octet_length(m.pending) + octet_length(m.runtime)
                + (SELECT coalesce(sum(octet_length(text)), 0) FROM entity_chunk WHERE entity = m.id)), 0) AS bigint)
            FROM entity_row m
            WHERE m.id {in} SELECT walk.head UNION ALL SELECT g.id FROM entity_row g WHERE g.leader = walk.head {/in})""";

    /** Walks along the claims, with the size of the groups before each, so it weighs none past the last that it takes. */
    private static final Sql<Once> CLAIM = new Sql<>("""
            UPDATE entity_row SET owner = :node, epoch = epoch + 1, handoff = NULL, wake_at_ms = NULL, problem = NULL
            WHERE id {in}
                WITH RECURSIVE walk (place, head, bytes) AS (
                    SELECT 0, $first, CAST(0 AS bigint)
                    UNION ALL SELECT place + 1, $next, bytes + $groupBytes
                    FROM walk WHERE place + 1 < :claimCount AND bytes < :claimBytes),
                taken AS (SELECT head FROM walk WHERE bytes < :claimBytes)
                SELECT head FROM taken
                UNION ALL SELECT g.id FROM entity_row g WHERE g.leader {in} SELECT head FROM taken {/in} {/in}
            AND NOT $rowIsLive""".replace("$first", LOCK_LEADER.replace("$place", "0"))
            .replace("$next", LOCK_LEADER.replace("$place", "(walk.place + 1)"))
            .replace("$groupBytes", GROUP_BYTES)
            .replace("$rowIsLive", isLive("entity_row.owner")));

    private static final String OWN_GROUP = " WHERE coalesce(e.owner, 0) = :node AND e.id {in} SELECT " + LEADER
            + " UNION ALL SELECT g.id FROM entity_row g WHERE g.leader = " + LEADER + " {/in}";

    private static final Sql<EntityId> OWNER =
            byId("SELECT e.id, e.owner FROM entity_row e WHERE e.id = :id AND " + isLive("e.owner"));

    /** Each row once, however many of its group are listed, and in the same snapshot its chunks, which have a place. */
    private static final Sql<Once> GROUPS = new Sql<>("""
            WITH head AS (SELECT $leader AS id FROM {elements}(json(:claims)) listed),
            own AS (
                SELECT * FROM entity_row e WHERE coalesce(e.owner, 0) = :node AND e.id {in}
                    SELECT head.id FROM head
                    UNION ALL SELECT g.id FROM entity_row g WHERE g.leader {in} SELECT head.id FROM head {/in} {/in})
            SELECT id, NULL AS place, NULL AS field, NULL AS text, owner, epoch, leader, handoff, wake_at_ms, problem,
                version, state, state_version, wallet, pending, runtime, timer_failed_on FROM own
            UNION ALL
            SELECT entity, place, field, text, NULL, NULL, NULL, NULL, NULL, NULL,
                NULL, NULL, NULL, NULL, NULL, NULL, NULL
            FROM entity_chunk WHERE entity {in} SELECT id FROM own {/in}""".replace("$leader", LEADER.replace(":id", "listed.value")));

    private static final Sql<EntityId> GROUP_INBOXES =
            byId("SELECT m.* FROM entity_row e CROSS JOIN {each} message m {on} " + oldestFor("e.id", ":claimLimit")
                    + " {/each}" + OWN_GROUP);

    private static final Sql<EntityId> INBOX =
            byId("SELECT m.* FROM message m WHERE " + oldestFor(":id", ":inboxLimit"));

    private static final Sql<UsedKey.Name> KEY = new Sql<UsedKey.Name>(
                    "SELECT k.* FROM used_key k WHERE k.entity = :entity AND k.key = :key")
            .text("entity", name -> name.entity().text())
            .text("key", UsedKey.Name::key);

    private static final Sql<SettlementRows> RESULT = new Sql<SettlementRows>(
                    "SELECT r.* FROM match_result r WHERE r.match_id = :match")
            .text("match", report -> report.match().text());

    private final Reads reads;
    private final @Nullable IncidentSql incidents;
    private final Map<EntityId, NodeId> owners = new TreeMap<>();
    private final Map<EntityId, EntityRow> rows = new TreeMap<>();
    private final Map<String, List<Chunk>> chunks = new HashMap<>();
    private final List<Message> messages = new ArrayList<>();
    private final List<UsedKey> keys = new ArrayList<>();

    /** Adds the reads to the script. */
    public Loader(Script script, Reads reads) {
        this.reads = reads;
        incidents = reads.incidents() ? new IncidentSql(script) : null;
        List<EntityId> claims = reads.claims();
        if (!claims.isEmpty()) {
            script.set("claims", Json.write(claims.stream().map(EntityId::text).toList()));
        }
        script.set("inboxLimit", reads.inboxLimit())
                .set("claimLimit", reads.claimLimit())
                .read(OWNER, reads.ownersAndClaims(), row -> owners.put(RowReaders.id(row), new NodeId(row.getLong(2))))
                .read(GROUPS, claims.isEmpty() ? List.of() : List.of(Once.ONCE), this::rowOrChunk)
                .read(GROUP_INBOXES, claims, RowReaders.into(messages::add, RowReaders::message))
                .read(INBOX, reads.inboxes(), RowReaders.into(messages::add, RowReaders::message))
                .read(KEY, reads.keys(), RowReaders.into(keys::add, RowReaders::key));
        // Second, so that a key that is being hashed right now is found at least once.
        Map<UsedKey.Name, UsedKey.Name> byHash = ErasedKeys.byHash(reads.keys());
        script.read(
                KEY,
                byHash.keySet(),
                RowReaders.into(key -> keys.add(key.named(requireNonNull(byHash.get(key.name())))), RowReaders::key));
    }

    private void rowOrChunk(ResultSet row) throws SQLException {
        if (row.getObject(2) == null) {
            RowReaders.into(read -> rows.put(read.id(), read), RowReaders::entity)
                    .handle(row);
        } else {
            List<Chunk> ofEntity = chunks.computeIfAbsent(row.getString(1), id -> new ArrayList<>());
            RowReaders.into(ofEntity::add, RowReaders::chunk).handle(row);
        }
    }

    /** Adds a step that finds the results which the reported matches have. */
    public static Script addResults(Script script, List<SettlementRows> reports, Map<EntityId, ResultRow> into) {
        return script.read(RESULT, reports, row -> into.put(RowReaders.id(row), RowReaders.result(row)));
    }

    /** The script must go on with a loader for the same reads, which gives it their list. */
    public static void addClaims(Script script, Reads reads) {
        if (!reads.claims().isEmpty()) {
            // Nodes that make the same missing rows wait for each other, so they must all go in the same order.
            script.set("claimCount", reads.claims().size())
                    .set("claimBytes", reads.claimBytes())
                    .run(MAKE_BLANK, reads.claims().stream().sorted().toList())
                    .run(CLAIM);
        }
    }

    /** What the script found. A cutover to this node can commit between two steps, so the rows have the last word. */
    public CommitReads loaded(NodeId node, Map<EntityId, ResultRow> earlier) {
        if (reads.isEmpty() && earlier.isEmpty()) {
            return CommitReads.NOTHING;
        }
        reads.claims().stream().filter(rows::containsKey).forEach(id -> owners.put(id, node));
        chunks.values().forEach(ofEntity -> ofEntity.sort(Chunk.IN_ORDER));
        rows.replaceAll((id, row) -> row.withChunks(chunks.getOrDefault(id.text(), List.of())));
        Map<EntityId, List<Message>> inboxes = messages.stream().distinct().collect(groupingBy(Message::to));
        List<Message> mail = reads.inboxesWith(rows.keySet()).stream()
                .flatMap(id -> inboxes.getOrDefault(id, List.of()).stream()
                        .sorted(Message.OLDEST_FIRST)
                        .limit(reads.inboxLimit()))
                .toList();
        return new CommitReads(
                List.copyOf(rows.values()),
                owners,
                mail,
                keys,
                earlier,
                incidents == null ? null : incidents.incidents());
    }

    private static String oldestFor(String receiver, String limit) {
        return "m.{rowid} {in} SELECT o.{rowid} FROM message o WHERE o.receiver = " + receiver
                + " ORDER BY o.wake_at_ms + 0, o.origin, o.number LIMIT " + limit + " {/in}";
    }

    private static Sql<EntityId> byId(String template) {
        return new Sql<EntityId>(template).text("id", EntityId::text);
    }
}
