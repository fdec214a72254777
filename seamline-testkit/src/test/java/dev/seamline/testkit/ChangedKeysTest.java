package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No change to an action makes it forget the keys that it has used. */
class ChangedKeysTest {
    record Claim(String key, int choice) {}

    record Collect(String key, int choice) {}

    private static Game claiming(boolean scoped) {
        return Builds.with((rules, heroes) -> {
            var claims = heroes.action(Claim.class);
            (scoped ? claims.onceFor((me, claim) -> claim.key()) : claims.oncePer((me, claim) -> claim.key()))
                    .run((me, claim) -> me.wallet().grant("coin", 1));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anActionThatChangesItsFormOfKeyPaysNoKeyAgain(boolean scopedAtFirst) {
        Simulation sim = new Simulation(1);
        TestClient ada = Builds.play(sim, claiming(scopedAtFirst));
        ada.act(new Claim("quest", 1));

        Builds.deploy(sim, claiming(!scopedAtFirst), ada);

        assertThat(ada.act(new Claim("quest", 1)).outcome()).isEqualTo(Outcome.KEY_USED);
        assertThat(ada.act(new Claim("quest", 2)).outcome()).isEqualTo(Outcome.KEY_CONFLICT);
        assertThat(ada.act(new Claim("other", 1)).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(ada.balance("coin")).isEqualTo(2);
    }

    @SimulatedTest
    void aKeyOfFormatOneCountsForEveryAction(Simulation sim) {
        TestClient ada = Builds.play(sim, claiming(true));
        Writes old = Writes.open();
        old.keys().add(new UsedKey(UsedKey.Name.ofGame(ada.id(), "quest"), 1, "action:1", ""));
        sim.store().rows().write(new NodeId(1), old);

        assertThat(ada.act(new Claim("quest", 1)).outcome()).isEqualTo(Outcome.KEY_CONFLICT);
    }

    @SimulatedTest
    void renamingAnActionThatHasItsOwnKeysIsRefused(Simulation sim) {
        TestClient ada = Builds.play(sim, claiming(true));
        Game renamed = Builds.with((rules, heroes) ->
                heroes.action(Collect.class).onceFor((me, claim) -> claim.key()).run((me, claim) -> {}));

        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, renamed))
                .hasMessageContaining("@RecordName(\"Claim\")");
        Builds.deploy(sim, Builds.with((rules, heroes) -> rules.retire("Claim")), ada);
    }
}
