package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.client.ActionResult;
import dev.seamline.protocol.Payload;
import java.util.function.BiConsumer;

/** Builds of one game that differ in their records, and a client that sends any JSON. */
final class Builds {
    record Poke() {}

    record Blank() {}

    private Builds() {}

    /** A game whose player starts with this state, and has an action that does nothing. */
    @SuppressWarnings("unchecked")
    static <S extends Record> Game withState(S first, BiConsumer<Rules, PlayerRules<S>> more) {
        return Game.define(
                "saga",
                rules -> more.accept(
                        rules,
                        rules.player((Class<S>) first.getClass(), id -> first)
                                .onAction(Poke.class, (hero, poke) -> {})));
    }

    static Game withState(Record first) {
        return withState(first, (rules, heroes) -> {});
    }

    static Game with(BiConsumer<Rules, PlayerRules<Blank>> more) {
        return withState(new Blank(), more);
    }

    static TestClient play(Simulation sim, Game game) {
        TestClient ada = sim.start(game, 1, 1).connect("ada");
        ada.act(new Poke());
        return ada;
    }

    /** Returns once the client has heard from the new build. */
    static void deploy(Simulation sim, Game build, TestClient client) {
        StoredRecordsTest.restartWith(sim, build);
        assertThat(client.act(new Poke()).applied()).isTrue();
    }

    static ActionResult act(TestClient client, String type, String json) {
        Payload payload = new Payload(type, json.replace('\'', '"'));
        return client.await(client.process().call(machine -> machine.act(payload, 0)));
    }

    static String plain(String json) {
        return json.replace('"', '\'');
    }

    static String stateOf(Simulation sim, TestClient client) {
        return plain(sim.stored().row(client.id()).content().state());
    }
}
