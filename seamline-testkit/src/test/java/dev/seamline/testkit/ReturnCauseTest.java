package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Delivery;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.ReturnCause;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A message that comes back says why, on the same node and through the store. */
class ReturnCauseTest {
    record Shop() {}

    record Order(String what) {}

    record Place(EntityId at, String what) {}

    record Back(ReturnCause cause, String reason, Goods goods) {}

    private static final EntityId SHOP = EntityId.of("Shop", "main");

    private static final Game GAME = Sandbox.game((rules, heroes) -> {
        rules.entity(Sandbox.Chest.class).onMessage(Order.class, (chest, order) -> {});
        rules.named(Shop.class, id -> new Shop()).bag(2).onMessage(Order.class, (shop, order, delivery) -> {
            assertThat(delivery).isEqualTo(new Delivery(EntityId.player("ada"), Goods.of("coin", 1)));
            switch (order.what()) {
                case "refused" -> shop.reject("Closed for lunch.");
                case "dear" -> shop.wallet().spend("gem", 2);
                case "bulky" ->
                    Stream.of("a", "b").forEach(asset -> shop.wallet().grant(asset, 1));
                case "huge" -> shop.publish(new Order("x".repeat(20_000)));
                default -> throw new IllegalStateException("The password is hunter2.");
            }
        });
        heroes.onAction(Place.class, (me, place) -> {
                    me.wallet().grant("coin", 1);
                    me.send(place.at(), new Order(place.what()), Goods.of("coin", 1));
                })
                .onReturned(
                        Order.class, (me, order, back) -> me.emit(new Back(back.cause(), back.reason(), back.goods())));
    });

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Shop/main  | refused | REJECTED      | Closed for lunch.
            Shop/main  | dear    | TOO_FEW_GOODS | Not enough gem: 2 needed, 0 held.
            Shop/main  | bulky   | BAG_FULL      | The wallet cannot hold 1 more b.
            Shop/main  | huge    | FAILED        | Order would take 20011 bytes; the limit is 16384.
            Shop/main  | broken  | FAILED        | The rule failed. The server's log has the cause.
            Chest/gone | any     | NO_RECEIVER   | There is no such entity.
            """)
    void theSenderIsToldWhy(String at, String what, ReturnCause cause, String reason) {
        for (int servers : List.of(1, 3)) {
            Simulation sim = new Simulation(1).start(GAME, servers, 1);
            sim.expectFailures(
                    failure -> cause == ReturnCause.FAILED && failure.entity().equals(SHOP));
            TestClient ada = sim.connect("ada");
            ada.act(new Place(new EntityId(at), what));
            sim.verify();
            assertThat(ada.events(Back.class)).containsExactly(new Back(cause, reason, Goods.of("coin", 1)));
        }
    }

    @Test
    void aReturnThatTheFirstReleaseStoredHasAnUnknownCause() {
        Simulation sim = new Simulation(1).start(GAME, 1, 1);
        TestClient ada = sim.connect("ada");
        Writes old = Writes.open();
        NodeId origin = new NodeId(99);
        old.sent()
                .add(new Message(
                        new Message.Key(ada.id(), origin, 1),
                        SHOP,
                        Message.Kind.RETURN,
                        new Stored("Order", 1, "{\"what\":\"any\"}"),
                        Goods.NONE,
                        1,
                        0));
        sim.store().rows().write(origin, old);
        sim.verify();
        assertThat(ada.events(Back.class)).extracting(Back::cause).containsExactly(ReturnCause.UNKNOWN);
    }

    /** A replay's digest covers this text. */
    @Test
    void aDeliveryWithNoCauseIsWrittenAsTheFirstReleaseWroteIt() {
        String json = "{\"sender\":\"Shop/main\",\"goods\":{}}";
        assertThat(Json.LENIENT.readValue(json, Delivery.class)).isEqualTo(new Delivery(SHOP, Goods.NONE));
        assertThat(Json.write(new Delivery(SHOP, Goods.NONE))).isEqualTo(json);
    }
}
