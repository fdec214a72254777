package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.api.Terrain;
import dev.seamline.api.queue.Queues;
import dev.seamline.core.feature.upgrade.BuildCheck;
import dev.seamline.core.rules.Rulebook;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A build that retires a kind of match refunds its players and shuts none out, and one that drops a space is found out. */
class RetiredMatchesTest {
    record Festival() {}

    @ParameterizedTest
    @ValueSource(
            strings = {"running", "running in a space", "left and ended", "left and ended, and only the space goes"})
    void thePlayersOfARetiredKindOfMatchPlayOn(String how) {
        Queues.Mode festive = new Queues.Mode("duo", 2, Market.FEE, LobbyGame.READY_TIME, parties -> new Festival());
        Simulation sim = new Simulation(1)
                .start(
                        LobbyGame.of(List.of(festive), (rules, members) -> {
                            var festivals = rules.match(Festival.class)
                                    .timeLimits(Duration.ofSeconds(20), Duration.ofSeconds(20));
                            if (!how.equals("running")) {
                                festivals
                                        .space(30, 30, Terrain.OPEN)
                                        .onSpawn(match ->
                                                match.players().forEach(each -> match.admit(each, match.at(5, 5))));
                            }
                        }),
                        1,
                        1);
        List<TestClient> players = LobbyGame.members(sim, "ada", "bob");
        TestClient ada = players.get(0);
        Market.race(sim, ada, players.get(1));
        if (how.startsWith("left")) {
            players.forEach(TestClient::crash);
            sim.skip(Duration.ofMinutes(12));
        }

        StoredRecordsTest.restartWith(sim, LobbyGame.of(List.of(LobbyGame.mode("duo", 2)), (rules, members) -> {
            if (how.endsWith("space goes")) {
                rules.match(Festival.class);
            } else {
                rules.retire("Festival");
            }
        }));
        if (how.startsWith("left")) {
            ada.start();
        }
        sim.skip(Duration.ofSeconds(10));

        assertThat(sim.stored().row(ada.id()).problem()).isNull();
        assertThat(ada.balance(Market.COIN)).isEqualTo(10);
        assertThat(sim.stored().results()).singleElement().matches(result -> result.isVoid());
        assertThat(ada.act(new Queues.JoinQueue("duo", List.of())).reason()).isEmpty();
        assertThat(sim.stored().position(ada.id()).space()).doesNotContain("Festival");
        sim.verify();
    }

    @Test
    void theCheckOfABuildNamesABodyWhoseSpaceItLacks() {
        Simulation sim = new Simulation(1);
        Game withCave = Builds.with((rules, heroes) -> {
            rules.world(60, 60).space("cave", 20, 20, Terrain.OPEN);
            heroes.onAction(Market.Leap.class, (me, leap) -> me.moveTo(leap.to()));
        });
        Builds.play(sim, withCave).act(new Market.Leap(Position.of(5, 5).in("cave")));

        Rulebook without = new Rulebook(Builds.with((rules, heroes) -> rules.world(60, 60)), "");

        assertThat(BuildCheck.of(sim.store().rows(), without, rows -> {}).warnings())
                .anySatisfy(warning -> assertThat(warning).contains("player/ada", "cave"));
    }
}
