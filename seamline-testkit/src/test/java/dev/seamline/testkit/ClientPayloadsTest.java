package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.act;
import static dev.seamline.testkit.Builds.deploy;
import static dev.seamline.testkit.Builds.play;
import static dev.seamline.testkit.Builds.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.client.ActionResult;
import dev.seamline.protocol.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A payload has exactly the fields of its record, as that is now or as it once was. */
class ClientPayloadsTest {
    static final class Was {
        record Walk(double dx, double dy) {}

        record Buy(int price) {}
    }

    static final class Now {
        record Walk(double dx, double dy, double sprint, byte gait, List<String> keys) {}

        record Buy(long cents) {}
    }

    static final class InCents {
        record Buy(long price) {}
    }

    record Guest(String name, boolean vip) {}

    record Invite(long steamId, List<Guest> guests, Optional<String> note, Position at, Duration lasts) {}

    record Seen(String what) {}

    private static <A extends Record> Game echoing(Class<A> action, Consumer<Rules> more) {
        return with((rules, heroes) -> {
            more.accept(rules);
            heroes.onAction(action, (hero, sent) -> hero.reply(new Seen(sent.toString())));
        });
    }

    private static <I extends Record> Game walking(Class<I> input) {
        return with((rules, heroes) -> heroes.onInput(input, (hero, walk) -> hero.emit(new Seen(walk.toString()))));
    }

    @SimulatedTest
    void anOlderClientsInputsGoOnWorking(Simulation sim) {
        TestClient ada = play(sim, walking(Was.Walk.class));

        deploy(sim, walking(Now.Walk.class), ada);
        ada.input(new Was.Walk(1, 0));
        sim.skip(Duration.ofSeconds(1));

        assertThat(ada.events(Seen.class))
                .containsExactly(new Seen("Walk[dx=1.0, dy=0.0, sprint=0.0, gait=0, keys=[]]"));
    }

    @SimulatedTest
    void anOlderClientsActionGoesOnWorkingButHalfOfANewOneDoesNot(Simulation sim) {
        TestClient ada = play(sim, echoing(Was.Walk.class, rules -> {}));

        deploy(sim, echoing(Now.Walk.class, rules -> {}), ada);

        assertThat(act(ada, "Walk", "{'dx':1,'dy':2}").applied()).isTrue();
        ActionResult half = act(ada, "Walk", "{'dx':1,'dy':2,'sprint':3,'keys':[]}");
        assertThat(half.outcome()).isEqualTo(Outcome.INVALID);
        assertThat(half.detail()).startsWith("gait:");
    }

    @SimulatedTest
    void anOlderClientsActionIsUpgraded(Simulation sim) {
        TestClient ada = play(sim, echoing(Was.Buy.class, rules -> {}));

        deploy(
                sim,
                echoing(
                        Now.Buy.class,
                        rules -> rules.record(Now.Buy.class)
                                .version(2)
                                .upgradeFrom(1, Was.Buy.class, old -> new Now.Buy(old.price() * 100L))),
                ada);

        assertThat(ada.act(new Was.Buy(3)).result(Seen.class).what()).isEqualTo("Buy[cents=300]");
        assertThat(ada.act(new Now.Buy(3)).result(Seen.class).what()).isEqualTo("Buy[cents=3]");
    }

    @SimulatedTest
    void versionsThatNoPayloadTellsApartAreRefused(Simulation sim) {
        Game first = echoing(Was.Buy.class, rules -> {});
        TestClient ada = play(sim, first);
        Game next = echoing(
                InCents.Buy.class,
                rules -> rules.record(InCents.Buy.class)
                        .version(2)
                        .upgradeFrom(1, Was.Buy.class, old -> new InCents.Buy(old.price() * 100L)));

        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, next))
                .hasMessageContaining("versions 1 and 2 have the same fields");
        deploy(sim, first, ada);
    }

    @SimulatedTest
    void aMistakeIsNeverApplied(Simulation sim) {
        TestClient ada = play(sim, echoing(Invite.class, rules -> {}));
        String whole = "{'steamId':7,'guests':[{'name':'bob','vip':true}],'at':{'x':1,'y':2,'z':0},'lasts':'PT1S'}";
        assertThat(act(ada, "Invite", whole).applied()).isTrue();

        for (List<String> mistake : List.of(
                List.of("'steamId':7,", "", "steamId"),
                List.of("'steamId':7", "'steamId':null", "steamId"),
                List.of("'steamId':7", "'steamId':7.6e16", "steamId"),
                List.of("'steamId':7", "'steamId':9223372036854775808", "steamId"),
                List.of("'steamId'", "'steamID'", "steamID"),
                List.of(",'vip':true", "", "vip"),
                List.of("'name':'bob',", "", "name"),
                List.of("'bob'", "7.6e16", "name"),
                List.of("'guests':[{'name':'bob','vip':true}],", "", "guests"),
                List.of(",'z':0", "", "z"),
                List.of("'PT1S'", "1000", "lasts"))) {
            ActionResult result = act(ada, "Invite", whole.replace(mistake.get(0), mistake.get(1)));

            assertThat(result.outcome()).as("%s", mistake).isEqualTo(Outcome.INVALID);
            assertThat(result.detail()).startsWith(mistake.get(2) + ":");
        }
    }
}
