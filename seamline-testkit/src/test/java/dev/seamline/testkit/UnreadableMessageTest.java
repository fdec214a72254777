package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.Order;
import dev.seamline.core.config.Limit;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import dev.seamline.testkit.sim.SimObserver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A later release may send a kind of message that this one does not know. It is kept for a server that does. */
class UnreadableMessageTest {
    record Shop(int visits) {}

    record Visit() {}

    private static final EntityId SHOP = EntityId.of("Shop", "main");
    private static final NodeId LATER = new NodeId(99);
    private static final Stored ASK = new Stored("(envelope)", 1, "{\"errand\":\"ASK\",\"to\":\"Shop/main\"}");
    private static final int MANY = 10;

    private static final Game GAME = Sandbox.game((rules, heroes) -> {
        rules.named(Shop.class, id -> new Shop(0))
                .onMessage(
                        Visit.class,
                        (shop, visit) -> shop.set(new Shop(shop.state().visits() + 1)));
        heroes.onAction(Sandbox.Go.class, (me, go) -> me.wallet().spend("gem", 1));
    });

    private final Simulation sim =
            new Simulation(1).limit(Limit.INBOX_MESSAGES, 4).start(GAME, 1, 1);
    private final List<SimObserver.Failure> reports = new ArrayList<>();
    private long sent;

    private void send(EntityId to, int count, Stored body) {
        Writes writes = Writes.open();
        long nowMs = sim.store().nowMs();
        for (int i = 0; i < count; i++) {
            Message.Key key = new Message.Key(to, LATER, ++sent);
            writes.sent().add(new Message(key, SHOP, Message.Kind.ORDINARY, body, Goods.of("coin", 1), 0, nowMs));
            writes.transfers()
                    .add(new Transfer(null, to, "coin", 1, new Cause("message:99:" + sent, "Ask", null), nowMs));
        }
        sim.store().rows().write(LATER, writes);
    }

    private List<Message> stored() {
        List<Message> all = new ArrayList<>();
        sim.store().rows().scan(new RowVisitor() {
            @Override
            public void message(Message message) {
                all.add(message);
            }
        });
        return all;
    }

    @Test
    void itIsReported() {
        send(SHOP, 1, ASK);
        assertThatThrownBy(() -> sim.skip(Duration.ofSeconds(2)))
                .hasMessageContainingAll("Shop/main", "reading a message");
    }

    @Test
    void moreThanOneReadHoldsStayStoredAndKeepNoEntityAwake() {
        sim.expectFailures(reports::add);
        send(SHOP, MANY, ASK);
        send(SHOP, 1, new Stored("Visit", 1, "{}"));
        sim.skip(Duration.ofSeconds(100));

        assertThat(sim.stored().state(SHOP, Shop.class).visits()).isEqualTo(1);
        assertThat(sim.stored().row(SHOP).owner()).isNull();
        assertThat(sim.count(Branch.WENT_DORMANT)).isEqualTo(1);
        assertThat(reports).hasSize(MANY);

        sim.skip(Duration.ofSeconds(30));
        assertThat(reports).as("it is woken to try again").hasSize(2 * MANY);
        assertThat(stored()).hasSize(MANY).allMatch(message -> ASK.equals(message.body()));
        sim.verify();
    }

    @Test
    void aPlayersActionsOrdersAndRewardsDoNotWaitForThem() {
        sim.expectFailures(reports::add);
        TestClient ada = sim.connect("ada");
        send(ada.id(), MANY, ASK);
        sim.skip(Duration.ofSeconds(2));
        long behind = sim.count(Branch.INBOX_BEHIND);

        assertThat(ada.act(new Sandbox.Go()).applied()).isFalse();
        Standing won = new Standing(ada.id(), "won", 1, Goods.of("gem", 2));
        sim.order(Order.settle(new MatchResult(EntityId.of("match", "m"), "1", "a", 0, 1, List.of(won), null, null)));
        assertThat(ada.act(new Sandbox.Go()).applied()).isTrue();
        sim.order(Order.operate(ada.id(), "k", Goods.of("gem", 1), Goods.of("hat", 1)));
        sim.skip(Duration.ofSeconds(10));

        assertThat(sim.stored().balance(ada.id(), "hat")).isEqualTo(1);
        assertThat(sim.count(Branch.INBOX_BEHIND)).isEqualTo(behind);
        assertThat(reports).hasSize(MANY);
        assertThat(stored()).hasSize(MANY);
        sim.verify();
    }
}
