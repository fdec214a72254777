package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.client.ActionResult;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.Sandbox.Go;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value that a client should not have sent is refused plainly. The same value from the game's own code is a failure. */
class ClientMistakesTest {
    record Guild() {}

    record Greet(EntityId to) {}

    record Pay(EntityId to, String asset, long amount) {}

    record Gift(Goods goods) {}

    record Basket(Map<String, Long> amounts) {}

    record Buy(int count) {}

    record Careful(int count) {}

    record Join(String guild) {}

    record Claim(String quest) {}

    record Ask(String asset) {}

    record Wait(int seconds) {}

    record Warp(Position to) {}

    record Withdraw(long amount) {}

    record Share(long amount) {}

    record Later(long amount) {}

    record Burn(long amount) {}

    record Stray(EntityId to) {}

    private static final Game GAME = Sandbox.game((rules, heroes) -> {
        heroes.onSpawn(me -> me.wallet().grant("coin", 100))
                .onAction(Greet.class, (me, greet) -> me.send(greet.to(), new Withdraw(1)))
                .onAction(Pay.class, (me, pay) -> me.give(pay.to(), Goods.of(pay.asset(), pay.amount())))
                .onAction(Gift.class, (me, gift) -> me.award(EntityId.player("bob"), gift.goods()))
                .onAction(Basket.class, (me, basket) -> me.give(me.id(), new Goods(basket.amounts())))
                .onAction(Buy.class, (me, buy) -> me.wallet().spend("coin", 5L * buy.count()))
                .onAction(Join.class, (me, join) -> me.send(me.named(Guild.class, join.guild()), new Withdraw(1)))
                .onAction(
                        Ask.class,
                        (me, ask) -> me.wallet().grant(ask.asset(), me.wallet().balance(ask.asset()) + 1))
                .onAction(Wait.class, (me, wait) -> me.after(Duration.ofSeconds(wait.seconds()), new Later(1)))
                .onAction(Warp.class, (me, warp) -> me.moveTo(warp.to()))
                .onAction(Withdraw.class, (me, withdraw) -> me.send(me.named(Guild.class, "a"), withdraw))
                .onAction(Share.class, (me, share) -> me.send(me.named(Guild.class, "a"), share))
                .onAction(Stray.class, (me, stray) -> me.send(stray.to(), stray))
                .onAction(Later.class, (me, later) -> me.after(Duration.ZERO, later))
                .onAction(Go.class, (me, go) -> me.wallet().grant("coin", 0))
                .onAction(Careful.class, (me, careful) -> {
                    try {
                        me.wallet().spend("coin", careful.count());
                    } catch (IllegalArgumentException e) {
                        me.wallet().grant("apology", 1);
                    }
                })
                .onInput(Burn.class, (me, burn) -> me.wallet().spend("coin", burn.amount()))
                .onInput(Share.class, (me, share) -> me.wallet().spend("coin", share.amount() / 100))
                .onTimer(Later.class, (me, later) -> me.send(me.named(Guild.class, "a"), new Withdraw(later.amount())))
                .onReturned(Withdraw.class, (me, withdraw, delivery) -> me.emit(withdraw));
        heroes.action(Claim.class).oncePer((me, claim) -> claim.quest()).run((me, claim) -> {});
        rules.ephemeral(Sandbox.Boss.class, 1);
        rules.named(Guild.class, id -> new Guild())
                .onMessage(Withdraw.class, (guild, withdraw) -> guild.wallet().grant("coin", withdraw.amount()))
                .onMessage(Share.class, (guild, share) -> guild.wallet().grant("coin", share.amount() / 100));
    });

    private final Simulation sim = new Simulation(1).start(GAME, 1, 1);
    private final TestClient ada = sim.connect("ada");

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Greet  | {"to":null}                                       | entity ID is missing
            Greet  | {"to":"Dragon/1"}                                 | no kind of entity named Dragon
            Greet  | {"to":"player/bob"}                               | no message handler for Withdraw
            Pay    | {"to":null,"asset":"coin","amount":1}             | entity ID is missing
            Pay    | {"to":"Dragon/1","asset":"coin","amount":1}       | no kind of entity named Dragon
            Pay    | {"to":"Boss/0,0@1.1","asset":"coin","amount":1}   | cannot hold goods
            Pay    | {"to":"player/bob","asset":"coin","amount":-5}    | but is -5
            Pay    | {"to":"player/bob","asset":"coin","amount":0}     | but is 0
            Pay    | {"to":"player/bob","asset":null,"amount":1}       | name is missing
            Pay    | {"to":"player/bob","asset":"","amount":1}         | but has 0
            Gift   | {"goods":null}                                    | goods is missing
            Basket | {"amounts":{"coin":-1}}                           | but is -1
            Basket | {"amounts":{"":1}}                                | but has 0
            Buy    | {"count":-2}                                      | but is -10
            Join   | {"guild":""}                                      | kind/name
            Join   | {"guild":null}                                    | name is missing
            Join   | {"guild":"LONG"}                                  | 1 to 256 characters
            Claim  | {"quest":""}                                      | but has 0
            Claim  | {"quest":null}                                    | key is missing
            Claim  | {"quest":"LONG"}                                  | 1 to 256 characters
            Ask    | {"asset":null}                                    | name is missing
            Ask    | {"asset":"item:Sword:1"}                          | only mint can make
            Wait   | {"seconds":-1}                                    | from 0 to 100 years
            Warp   | {"to":null}                                       | position is missing
            Warp   | {"to":{"x":1,"y":1,"z":0,"space":"moon"}}         | no space named moon
            """)
    void anActionIsRejectedWithTheReason(String type, String json, String reason) {
        Payload payload = new Payload(type, json.replace("LONG", "x".repeat(300)));
        ActionResult result = ada.await(ada.process().call(machine -> machine.act(payload)));
        assertThat(result.outcome()).as(result.reason()).isEqualTo(Outcome.REJECTED);
        assertThat(result.reason()).contains(reason);
        sim.verify();
        assertThat(ada.balance("coin")).isEqualTo(100);
    }

    @Test
    void aHandlerCanStillCatchAnIllegalArgument() {
        assertThat(ada.act(new Careful(-1)).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(sim.stored().supply("apology")).isEqualTo(1);
    }

    @Test
    void anInputIsPassedOver() {
        ada.input(new Burn(-1));
        ada.input(new Burn(1));
        sim.skip(Duration.ofSeconds(1));
        sim.verify();
        assertThat(ada.balance("coin")).isEqualTo(99);
    }

    @Test
    void aMessageThatPassesTheClientsAmountOnComesBack() {
        ada.act(new Withdraw(-5));
        sim.verify();
        assertThat(ada.events(Withdraw.class)).containsExactly(new Withdraw(-5));
    }

    private void assertFails(Runnable step, String handler) {
        assertThatThrownBy(() -> {
                    step.run();
                    sim.skip(Duration.ofSeconds(1));
                })
                .isInstanceOf(SimulationFailure.class)
                .hasMessageContainingAll(handler + " failed", "An amount of coin");
    }

    @Test
    void aMessageThatNoKindHandlesIsTheGamesMistake() {
        assertThatThrownBy(() -> ada.act(new Stray(ada.id())))
                .hasMessageContainingAll("action Stray failed", "no message handler for Stray");
    }

    @Test
    void anActionWithNoNumberIsNotToBlameForAnAmount() {
        assertFails(() -> ada.act(new Go()), "action Go");
    }

    @Test
    void anAmountThatTheReceiverWorkedOutIsAFailure() {
        assertFails(() -> ada.act(new Share(5)), "message Share");
    }

    @Test
    void anAmountThatAnInputsHandlerWorkedOutIsAFailure() {
        assertFails(() -> ada.input(new Share(5)), "input Share");
    }

    @Test
    void aBadAmountInATimersMessageIsAFailure() {
        assertFails(() -> ada.act(new Later(-5)), "message Withdraw");
    }
}
