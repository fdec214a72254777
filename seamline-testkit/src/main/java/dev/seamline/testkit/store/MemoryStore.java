package dev.seamline.testkit.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.state.ReplayPage;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Incidents;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.PageRow;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.SetAside;
import dev.seamline.core.store.SettlementRows;
import dev.seamline.core.store.ShapeRow;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A store for simulations: the same calls give the same answers, in the same order, on any JVM. */
public final class MemoryStore implements Store {
    private static final class NodeRow {
        final JoinRequest joinRequest;
        long lastBatch;
        long renewedAtMs;
        long diedAtMs;
        boolean crashed;
        Load load = Load.IDLE;
        List<HandlerId> suspects = List.of();

        NodeRow(JoinRequest joinRequest, long nowMs) {
            this.joinRequest = joinRequest;
            this.renewedAtMs = nowMs;
        }
    }

    private final LongSupplier storeClockMs;
    private final ContentTable content;
    private final Map<NodeId, NodeRow> live = new TreeMap<>();
    private final Map<NodeId, NodeRow> dead = new TreeMap<>();
    private final Set<Long> disconnected = new HashSet<>();
    private final EntityTable entities = new EntityTable();
    private final MessageTable messages = new MessageTable();
    private final List<PageRow> pages = new ArrayList<>();
    private final Map<UsedKey.Name, UsedKey> keys = new LinkedHashMap<>();
    private final Map<EntityId, ResultRow> results = new LinkedHashMap<>();
    private final Map<String, OutboxEvent> outbox = new LinkedHashMap<>();
    private final List<Transfer> ledger = new ArrayList<>();
    private final Map<Long, ShapeRow> shapes = new TreeMap<>();
    private final Map<String, Map<HandlerId, SetAside>> setAsideByCode = new TreeMap<>();
    private @Nullable String game;
    private long lastNode;
    private BiConsumer<NodeId, Writes> beforeWrite = (node, writes) -> {};

    public MemoryStore(LongSupplier storeClockMs) {
        this.storeClockMs = storeClockMs;
        content = new ContentTable(storeClockMs, this::claimFor);
    }

    /** An entity's row, {@linkplain EntityRow#whole whole}. */
    public synchronized @Nullable EntityRow row(EntityId id) {
        EntityRow row = entities.get(id);
        return row == null ? null : row.whole();
    }

    /** What a row will be, whole, once it is written. */
    public synchronized EntityRow afterWriting(EntityRow row) {
        return overStored(row).whole();
    }

    private EntityRow overStored(EntityRow row) {
        EntityRow stored = entities.get(row.id());
        return row.over(stored == null ? List.of() : stored.chunks());
    }

    public synchronized List<EntityRow> entities() {
        return entities.all().stream().map(EntityRow::whole).toList();
    }

    public synchronized List<Message> messages() {
        return List.copyOf(messages.all());
    }

    public synchronized List<ResultRow> results() {
        return List.copyOf(results.values());
    }

    /** Every transfer, oldest first. */
    public synchronized List<Transfer> ledger() {
        return List.copyOf(ledger);
    }

    /** Sets who is shown each transaction's writes, just before they take effect. */
    public synchronized void beforeWrite(BiConsumer<NodeId, Writes> watcher) {
        beforeWrite = watcher;
    }

    public synchronized boolean alive(NodeId node) {
        return live.containsKey(node);
    }

    /** The number of the node's last committed batch, or 0. */
    public synchronized long lastBatch(NodeId node) {
        NodeRow row = live.getOrDefault(node, dead.get(node));
        return row == null ? 0 : row.lastBatch;
    }

    /** Sets what a survey says about a server's connection. A server is connected until this says otherwise. */
    public synchronized void connected(long server, boolean connected) {
        if (connected) {
            disconnected.remove(server);
        } else {
            disconnected.add(server);
        }
    }

    @Override
    public synchronized List<ShapeRow> shapes(String asking) {
        requireGame(asking);
        return List.copyOf(shapes.values());
    }

    @Override
    public synchronized boolean addShapes(String asking, List<ShapeRow> rows) {
        requireGame(asking);
        if (rows.stream().anyMatch(row -> shapes.containsKey(row.number()))) {
            return false;
        }
        game = asking;
        rows.forEach(row -> shapes.put(row.number(), row));
        return true;
    }

    @Override
    public ContentStore content() {
        return content;
    }

    /** Whether every live node has said that it runs this version of the content, or a later one. */
    public synchronized boolean runsContent(long version) {
        return live.values().stream().allMatch(node -> node.load.content() >= version);
    }

    private synchronized void claimFor(String asking) {
        requireGame(asking);
        game = asking;
    }

    private void requireGame(String asking) {
        if (game != null && !game.equals(asking)) {
            throw StoreRefusedException.otherGame(game, asking);
        }
    }

    @Override
    public synchronized Joined join(JoinRequest joinRequest) {
        requireGame(joinRequest.game());
        game = joinRequest.game();
        long nowMs = storeClockMs.getAsLong();
        entities.clearProblems();
        dead.entrySet()
                .removeIf(node -> nowMs - node.getValue().diedAtMs >= FORGET_DEAD_AFTER_MS
                        && entities.ownedBy(node.getKey()).isEmpty());
        dead.values().stream()
                .filter(row -> row.joinRequest.server() == joinRequest.server())
                .forEach(row -> row.crashed = false);
        NodeId node = new NodeId(++lastNode);
        live.put(node, new NodeRow(joinRequest, nowMs));
        return new Joined(node, nowMs);
    }

    @Override
    public synchronized CommitResult commit(Batch batch) {
        NodeRow node = live.get(batch.node());
        if (node == null) {
            return dead.containsKey(batch.node()) ? Fenced.evicted(batch.node()) : Fenced.wentBack(batch);
        }
        if (node.lastBatch < batch.number() - 1) {
            return Fenced.wentBack(batch);
        }
        Map<EntityId, ResultRow> earlier = batch.reports().stream()
                .map(SettlementRows::match)
                .filter(results::containsKey)
                .collect(Collectors.toMap(match -> match, results::get));
        if (node.lastBatch < batch.number()) {
            Writes writes = batch.writesUnless(earlier::containsKey);
            Fenced refusal = check(batch.node(), writes);
            if (refusal != null) {
                return refusal;
            }
            node.lastBatch = batch.number();
            node.renewedAtMs = storeClockMs.getAsLong();
            node.load = batch.load();
            node.suspects = batch.suspects();
            write(batch.node(), writes);
            long room = batch.reads().claimBytes();
            for (EntityId id : batch.reads().claims()) {
                if (entities.get(id) == null) {
                    entities.put(EntityRow.blank(id, batch.node()));
                }
                room -= room > 0 ? claim(batch.node(), id) : 0;
            }
        }
        return batch.reads().isEmpty() && earlier.isEmpty()
                ? CommitReads.NOTHING
                : read(batch.node(), batch.reads(), earlier);
    }

    private @Nullable Fenced check(NodeId node, Writes writes) {
        if (repeats(writes.created(), EntityRow::id, id -> entities.get(id) != null)) {
            return Fenced.duplicate("entity_row");
        }
        if (!writes.updated().stream()
                        .allMatch(update -> owns(node, update.row().id(), update.epoch()))
                || !writes.deleted().stream().allMatch(fence -> owns(node, fence.entity(), fence.epoch()))) {
            return Fenced.NOT_OWNER;
        }
        if (repeats(writes.sent(), Message::key, messages::contains)) {
            return Fenced.duplicate("message");
        }
        Set<Message.Key> sent = new HashSet<>();
        writes.sent().forEach(message -> sent.add(message.key()));
        if (repeats(writes.consumed(), Message::key, key -> !messages.contains(key) && !sent.contains(key))) {
            return Fenced.MESSAGE_GONE;
        }
        if (repeats(writes.keys(), UsedKey::name, keys::containsKey)) {
            return Fenced.duplicate("used_key");
        }
        if (repeats(writes.results(), ResultRow::match, results::containsKey)) {
            return Fenced.duplicate("match_result");
        }
        return repeats(writes.outbox(), OutboxEvent::id, outbox::containsKey) ? Fenced.duplicate("outbox") : null;
    }

    /** Whether a key is spent already, or comes twice in the list. */
    private static <T, K> boolean repeats(List<T> rows, Function<T, K> keyOf, Predicate<K> spent) {
        if (rows.isEmpty()) {
            return false;
        }
        Set<K> seen = new HashSet<>();
        return rows.stream().map(keyOf).anyMatch(key -> spent.test(key) || !seen.add(key));
    }

    private boolean owns(NodeId node, EntityId id, long epoch) {
        EntityRow row = entities.get(id);
        return row != null && node.equals(row.owner()) && row.epoch() == epoch;
    }

    /** Writes with no check at all, as a hand at the database would. */
    public synchronized void write(NodeId node, Writes writes) {
        beforeWrite.accept(node, writes);
        writes.created().forEach(entities::put);
        writes.updated().forEach(update -> entities.put(overStored(update.row())));
        writes.deleted().stream()
                .map(Writes.Fence::entity)
                .filter(id -> entities.get(id) != null)
                .forEach(entities::remove);
        ledger.addAll(writes.transfers());
        writes.sent().forEach(messages::add);
        writes.consumed().stream().map(Message::key).filter(messages::contains).forEach(messages::remove);
        writes.keys().forEach(key -> keys.put(key.name(), key));
        writes.results().forEach(result -> results.put(result.match(), result));
        writes.outbox().forEach(event -> outbox.put(event.id(), event));
        pages.addAll(writes.pages());
    }

    /** The log of a recorded match. */
    public synchronized List<ReplayPage> pages(EntityId match) {
        return pages.stream()
                .filter(page -> page.match().equals(match))
                .map(page -> Json.LENIENT.readValue(page.json(), ReplayPage.class))
                .toList();
    }

    private CommitReads read(NodeId node, Reads reads, Map<EntityId, ResultRow> earlier) {
        Map<EntityId, EntityRow> rows = new TreeMap<>();
        for (EntityId id : reads.claims()) {
            EntityRow listed = entities.get(id);
            if (listed != null) {
                entities.group(listed).stream()
                        .filter(row -> node.equals(row.owner()))
                        .forEach(row -> rows.put(row.id(), row));
            }
        }
        List<Message> mail = new ArrayList<>();
        reads.inboxesWith(rows.keySet())
                .forEach(id -> mail.addAll(
                        messages.inbox(id, reads.inboxes().contains(id) ? reads.inboxLimit() : reads.claimLimit())));
        List<UsedKey> used =
                reads.keys().stream().map(keys::get).filter(Objects::nonNull).toList();
        return new CommitReads(
                List.copyOf(rows.values()),
                liveOwners(reads.ownersAndClaims()),
                mail,
                used,
                earlier,
                reads.incidents() ? incidents(codeOf(node)) : null);
    }

    private String codeOf(NodeId node) {
        return Objects.requireNonNull(live.getOrDefault(node, dead.get(node)))
                .joinRequest
                .code();
    }

    private Incidents incidents(String code) {
        long sinceMs = storeClockMs.getAsLong() - Incidents.CRASH_MS;
        Map<NodeId, NodeRow> nodes = new TreeMap<>(live);
        nodes.putAll(dead);
        return Incidents.of(
                List.copyOf(setAsideByCode.getOrDefault(code, Map.of()).values()),
                nodes.values().stream()
                        .filter(row -> row.joinRequest.code().equals(code))
                        .filter(row -> row.diedAtMs == 0 || (row.crashed && row.diedAtMs > sinceMs))
                        .map(row -> new Incidents.Crash(row.joinRequest.server(), row.diedAtMs, row.suspects))
                        .toList());
    }

    @Override
    public synchronized void setAside(NodeId node, SetAside work, String stack, boolean evict) {
        if (evict) {
            evict(node, node, 0);
        }
        setAsideByCode
                .computeIfAbsent(codeOf(node), any -> new LinkedHashMap<>())
                .putIfAbsent(work.handler(), work);
    }

    /** All that is set aside, for any code. */
    public synchronized List<SetAside> setAside() {
        return setAsideByCode.values().stream()
                .flatMap(all -> all.values().stream())
                .toList();
    }

    /** Releases a handler for every code, as an operator would. */
    public synchronized void release(HandlerId handler) {
        setAsideByCode.values().forEach(all -> all.remove(handler));
    }

    /** Returns the size of the group, unless another node has it. */
    private long claim(NodeId node, EntityId id) {
        List<EntityRow> group = entities.group(Objects.requireNonNull(entities.get(id)));
        NodeId holder = liveOwner(group.get(0).id());
        if (holder != null && !holder.equals(node)) {
            return 0;
        }
        for (EntityRow row : group) {
            if (liveOwner(row.id()) == null) {
                entities.put(new EntityRow(
                        row.id(), node, row.epoch() + 1, row.leader(), null, null, null, row.content(), row.chunks()));
            }
        }
        return group.stream().mapToLong(EntityRow::chars).sum();
    }

    private @Nullable NodeId liveOwner(EntityId id) {
        EntityRow row = entities.get(id);
        return row != null && row.owner() != null && live.containsKey(row.owner()) ? row.owner() : null;
    }

    private Map<EntityId, NodeId> liveOwners(Set<EntityId> ids) {
        Map<EntityId, NodeId> owners = new TreeMap<>();
        for (EntityId id : ids) {
            NodeId owner = liveOwner(id);
            if (owner != null) {
                owners.put(id, owner);
            }
        }
        return owners;
    }

    @Override
    public synchronized ClusterScan survey(NodeId node, int limit) {
        long nowMs = storeClockMs.getAsLong();
        List<ClusterScan.Member> members = new ArrayList<>();
        live.forEach((id, row) -> members.add(new ClusterScan.Member(
                id,
                row.joinRequest.server(),
                row.joinRequest.address(),
                row.lastBatch,
                Math.max(0, nowMs - row.renewedAtMs),
                !disconnected.contains(row.joinRequest.server()),
                row.load)));
        Set<EntityId> due = new LinkedHashSet<>();
        entities.owners().stream()
                .filter(owner -> !live.containsKey(owner))
                .forEach(owner -> due.addAll(entities.ownedBy(owner)));
        due.addAll(entities.due(nowMs));
        members.stream().findFirst().ifPresent(oldest -> due.addAll(entities.failedBefore(oldest.node())));
        List<EntityId> stranded =
                due.stream().filter(this::mayBeWoken).limit(limit).toList();
        List<EntityId> addressed = new ArrayList<>();
        List<EntityId> waiting = new ArrayList<>();
        for (Message oldest : messages.oldestOfEachInbox()) {
            EntityId to = oldest.to();
            EntityRow row = entities.get(to);
            NodeId owner = row == null ? null : row.owner();
            boolean unowned = owner == null || (EntityTable.isCell(to) && !live.containsKey(owner));
            if (unowned && oldest.wakeAtMs() <= nowMs && (mayBeWoken(to) ? !due.contains(to) : isAsked(to))) {
                addressed.add(to);
            } else if (node.equals(owner) && waiting.size() < limit) {
                waiting.add(to);
            }
        }
        int room = limit - stranded.size();
        return new ClusterScan(
                nowMs,
                members,
                liveOwners(entities.ownedCells()),
                stranded,
                addressed.stream().limit(room).toList(),
                waiting,
                addressed.size() >= room);
    }

    /** An entity that cannot be loaded, or a cell that the world lacks, is still claimed to refuse its asks. */
    private boolean isAsked(EntityId id) {
        return messages.inbox(id, Integer.MAX_VALUE).stream().anyMatch(message -> message.kind() == Message.Kind.ASK);
    }

    private boolean mayBeWoken(EntityId id) {
        EntityRow row = entities.get(id);
        return !EntityTable.isCell(id) && (row == null || row.problem() == null);
    }

    @Override
    public synchronized boolean evict(NodeId by, NodeId victim, long silentMs) {
        NodeRow row = live.get(victim);
        long nowMs = storeClockMs.getAsLong();
        if (row != null && live.containsKey(by) && Math.max(0, nowMs - row.renewedAtMs) >= silentMs) {
            row.diedAtMs = nowMs;
            row.crashed = !by.equals(victim);
            live.remove(victim);
            dead.put(victim, row);
            entities.clearProblems();
        }
        return !live.containsKey(victim);
    }

    @Override
    public void scan(RowVisitor visitor) {
        List<Runnable> visits = new ArrayList<>();
        synchronized (this) {
            entities.all().forEach(row -> visits.add(() -> visitor.entity(row.whole())));
            messages.all().forEach(message -> visits.add(() -> visitor.message(message)));
            if (visitor.wantsHistory()) {
                keys.values().forEach(key -> visits.add(() -> visitor.key(key)));
                results.values().forEach(result -> visits.add(() -> visitor.result(result)));
                outbox.values().forEach(event -> visits.add(() -> visitor.outbox(event)));
                ledger.forEach(transfer -> visits.add(() -> visitor.transfer(transfer)));
            }
        }
        visits.forEach(Runnable::run);
    }
}
