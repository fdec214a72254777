package dev.seamline.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Incidents;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.SettlementRows;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A node that numbers its batches, and short ways to make rows. */
final class TestNode {
    static final String GAME = "meadow";
    static final long SERVER = -77;
    static final long NEVER_MS = Long.MAX_VALUE;
    static final EntityId ADA = EntityId.player("ada");
    static final EntityId BOB = EntityId.player("bob");
    static final EntityId PET = EntityId.of("pet", "rex");
    static final EntityId MATCH = EntityId.of("match", "1");

    final Store store;
    final NodeId id;
    private long lastBatch;
    private long lastMessage;

    TestNode(Store store) {
        this(store, SERVER);
    }

    TestNode(Store store, long server) {
        this(store, server, "");
    }

    TestNode(Store store, long server, String build) {
        this.store = store;
        this.id = store.join(new JoinRequest(GAME, server, "here", "", build)).node();
    }

    Batch next(Consumer<Writes> fill, Reads reads) {
        Writes writes = Writes.open();
        fill.accept(writes);
        return new Batch(id, lastBatch + 1, Load.IDLE, writes, List.of(), reads);
    }

    Batch next(SettlementRows... reports) {
        return new Batch(id, lastBatch + 1, Load.IDLE, Writes.open(), List.of(reports), Reads.NONE);
    }

    SettlementRows report(EntityId match, EntityId winner) {
        return new SettlementRows(
                new ResultRow(match, '"' + winner.text() + '"', 1),
                List.of(coin(winner)),
                List.of(message(winner, 1)),
                new OutboxEvent(match.text(), "t", "{}", 1));
    }

    static List<Object> rowsOf(SettlementRows... reports) {
        return Stream.of(reports)
                .<Object>flatMap(report -> Stream.of(
                        report.result(),
                        report.transfers().get(0),
                        report.rewards().get(0),
                        report.event()))
                .toList();
    }

    CommitResult attempt(Consumer<Writes> fill) {
        return store.commit(next(fill, Reads.NONE));
    }

    CommitReads commit(Batch batch) {
        CommitResult result = store.commit(batch);
        assertThat(result).isInstanceOf(CommitReads.class);
        lastBatch = Math.max(lastBatch, batch.number());
        return (CommitReads) result;
    }

    void write(Consumer<Writes> fill) {
        commit(next(fill, Reads.NONE));
    }

    void create(EntityRow... rows) {
        write(writes -> writes.created().addAll(List.of(rows)));
    }

    void send(Message... messages) {
        write(writes -> writes.sent().addAll(List.of(messages)));
    }

    CommitReads read(Reads reads) {
        return commit(next(writes -> {}, reads));
    }

    CommitReads claim(EntityId... ids) {
        return read(claims(ids));
    }

    Incidents incidents() {
        return read(new Reads(List.of(), List.of(), List.of(), 1, 1, List.of(), 1, true))
                .incidents();
    }

    void suspect(HandlerId... suspects) {
        commit(new Batch(id, lastBatch + 1, Load.IDLE, Writes.open(), List.of(), Reads.NONE, List.of(suspects)));
    }

    ClusterScan survey() {
        return store.survey(id, 100);
    }

    ClusterScan.Member member(NodeId node) {
        return survey().members().stream()
                .filter(member -> member.node().equals(node))
                .findFirst()
                .orElseThrow();
    }

    void leave() {
        assertThat(store.evict(id, id, 0)).isTrue();
    }

    Message message(EntityId to, long wakeAtMs) {
        return message(to, wakeAtMs, Goods.NONE);
    }

    Message message(EntityId to, long wakeAtMs, Goods goods) {
        return new Message(
                new Message.Key(to, id, ++lastMessage), MATCH, Message.Kind.REWARD, null, goods, 0, wakeAtMs);
    }

    static Reads claims(EntityId... ids) {
        return new Reads(List.of(ids), List.of(), List.of(), 10, 10, List.of());
    }

    static EntityRow row(EntityId id, NodeId owner, long epoch) {
        return follower(id, owner, epoch, null);
    }

    static EntityRow follower(EntityId id, NodeId owner, long epoch, EntityId leader) {
        return new EntityRow(id, owner, epoch, leader, null, null, null, content("{}"));
    }

    static EntityRow dormant(EntityId id, Long wakeAtMs, String problem) {
        return new EntityRow(id, null, 1, null, null, wakeAtMs, problem, content("{}"));
    }

    static EntityRow.Content content(String wallet) {
        return new EntityRow.Content(3, "{\"hp\":9}", 2, wallet, "{}", "{\"x\":1}");
    }

    static Transfer coin(EntityId to) {
        return new Transfer(null, to, "coin", 1, new Cause("spawn:" + to, "Hero", null), 5);
    }
}
