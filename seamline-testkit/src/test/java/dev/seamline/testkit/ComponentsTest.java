package dev.seamline.testkit;

import static dev.seamline.api.Visibility.OWNER;
import static dev.seamline.api.Visibility.PUBLIC;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.DefinitionException;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.api.Visibility;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.backend.Order;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Range.Leap;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.sim.SimServer;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A feature's own state: how it is changed, who is shown it, and what that costs. */
class ComponentsTest {
    private static final Duration MOMENT = Duration.ofSeconds(1);
    private static final Position WEST = Position.of(19, 19);
    private static final Position EAST = Position.of(30, 30);

    record Rating(int mmr) {}

    record Quests(Map<String, Integer> stages) {}

    record Title(String text) {}

    record Dossier(String text) {}

    record Friends(List<EntityId> all) {}

    record Chain(List<Chain> links) {}

    record Advance(String quest, boolean rejected) {}

    record Wolf() {}

    private static Game game(BiConsumer<Rules, PlayerRules<Hero>> more) {
        return Sandbox.game((rules, heroes) -> {
            heroes.component(new Rating(1000))
                    .component(new Quests(Map.of()), OWNER)
                    .component(new Title("novice"), PUBLIC)
                    .onAction(Advance.class, (hero, advance) -> {
                        hero.get(Quests.class).stages().merge(advance.quest(), 1, Integer::sum);
                        hero.put(new Rating(hero.get(Rating.class).mmr() + 1));
                        hero.require(!advance.rejected(), "No.");
                    });
            more.accept(rules, heroes);
        });
    }

    private static Game onGo(Consumer<Player<Hero>> handler) {
        return game((rules, heroes) -> heroes.onAction(Go.class, (hero, go) -> handler.accept(hero)));
    }

    static boolean aLongComponentFails(Simulation sim) {
        TestClient ada =
                sim.start(onGo(hero -> hero.put(new Title("x".repeat(100))))).connect("ada");
        return ada.act(new Go()).outcome() == Outcome.FAILED;
    }

    /** All the bytes that clients are sent from now on. */
    private static ByteArrayOutputStream wire(Simulation sim) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        sim.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.ToClient sent) {
                bytes.writeBytes(new FrameWriter().write(sent.frame()).toByteArray());
            }
            return packet.message();
        });
        return bytes;
    }

    /** A snapshot's texts may start at any bit. */
    private static boolean holds(ByteArrayOutputStream wire, String text) {
        BigInteger bits = new BigInteger(1, wire.toByteArray());
        return IntStream.range(0, Byte.SIZE)
                .anyMatch(shift -> new String(bits.shiftLeft(shift).toByteArray(), ISO_8859_1).contains(text));
    }

    @SimulatedTest
    void aChangeIsPartOfTheTransactionAndOutlastsHandoffsAndACrash(Simulation sim) {
        TestClient ada = sim.start(game((rules, heroes) -> {})).connect("ada");
        ada.act(new Advance("rats", false));
        PlayerStatus first = ada.status();

        ada.act(new Advance("rats", true));
        for (Position place : List.of(Position.of(5, 5), Position.of(55, 55))) {
            ada.act(new Leap(place));
            sim.skip(Duration.ofSeconds(2));
            ada.act(new Advance("rats", false));
        }
        sim.ownerOf(ada.id()).crash();
        ada.act(new Advance("bats", false));

        assertThat(first.changedComponents()).containsExactly("Quests");
        assertThat(first.changedFields()).isEmpty();
        assertThat(ada.status().stateJson()).isEqualTo("{\"note\":\"\"}");
        assertThat(ada.status().component(Quests.class).stages()).isEqualTo(Map.of("rats", 3, "bats", 1));
        assertThat(sim.stored().component(ada.id(), Rating.class)).isEqualTo(new Rating(1004));
    }

    @SimulatedTest
    void eachClientIsSentOnlyTheBytesThatItMaySee(Simulation sim) {
        ByteArrayOutputStream wire = wire(sim);
        sim.start(game((rules, heroes) -> heroes.component(new Dossier("classified at first"))
                .onAction(Go.class, (hero, go) -> {
                    hero.put(new Dossier("classified by an action"));
                    hero.put(new Title("knight"));
                })
                .onTick(hero -> hero.put(new Dossier("classified by a tick " + hero.now())))));
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        ada.act(new Leap(WEST));
        ada.act(new Go());
        ada.act(new Advance("rats", false));
        sim.skip(Duration.ofSeconds(2));
        sim.ownerOf(ada.id()).crash();
        ada.crash().forget().start();
        sim.skip(Duration.ofSeconds(8));

        WorldSnapshot seen = bob.snapshot();
        assertThat(seen.others()).singleElement().satisfies(body -> {
            assertThat(body.viewJson()).isEqualTo("{\"note\":\"\",\"#Title\":{\"text\":\"knight\"}}");
            assertThat(seen.component(body, Title.class)).contains(new Title("knight"));
            assertThat(seen.component(body, Quests.class)).isEmpty();
            assertThat(seen.view(body, Hero.class)).contains(new Hero(""));
        });
        assertThat(sim.stored().component(ada.id(), Dossier.class).text()).startsWith("classified by a tick");
        assertThat(List.of("knight", "rats")).allMatch(text -> holds(wire, text));
        assertThat(List.of("classified", "Dossier", "Rating", "mmr")).noneMatch(text -> holds(wire, text));
        assertThatThrownBy(() -> ada.status().component(Rating.class)).hasMessageContaining("no component Rating");
    }

    @SimulatedTest
    void aBodyWhoseViewAndPublicComponentsAreBothAtTheirLimitIsSeenAcrossABorder(Simulation sim) {
        String text = "x".repeat(2_020);
        sim.start(onGo(hero -> {
            hero.set(new Hero(text));
            hero.put(new Title(text));
        }));
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        ada.act(new Leap(Position.of(15, 15)));
        ada.act(new Go());
        sim.skip(Duration.ofSeconds(2));

        WorldSnapshot seen = bob.snapshot();
        assertThat(sim.ownerOf(ada.id())).isNotEqualTo(sim.ownerOf(bob.id()));
        assertThat(seen.component(seen.others().get(0), Title.class)).contains(new Title(text));
        assertThat(seen.view(seen.others().get(0), Hero.class)).contains(new Hero(text));
    }

    @SimulatedTest
    void aComponentThatIsTooLargeToBePublicIsReportedAndItsBodyStillShows(Simulation sim) {
        List<WorkLimit> met = new ArrayList<>();
        sim.expectFailures(failure -> met.add(failure.limit()));
        Function<Visibility, Game> build =
                visibility -> Sandbox.game((rules, heroes) -> heroes.component(new Dossier(""), visibility)
                        .onAction(Sandbox.Count.class, (hero, count) -> hero.put(new Dossier("x".repeat(count.n())))));
        TestClient ada = sim.start(build.apply(OWNER), 1, 1).connect("ada");
        TestClient bob = sim.connect("bob");
        ada.act(new Sandbox.Count(100_000));

        StoredRecordsTest.restartWith(sim, build.apply(PUBLIC));
        sim.skip(Duration.ofSeconds(8));

        assertThat(bob.snapshot().others())
                .singleElement()
                .satisfies(body -> assertThat(body.viewJson()).hasSize("{\"note\":\"\"}".length()));
        assertThat(met).containsExactly(WorkLimit.VIEW_BYTES);
        assertThat(ada.act(new Sandbox.Count(50_000)).applied()).isTrue();
        ada.act(new Sandbox.Count(1));
        sim.skip(MOMENT);
        WorldSnapshot seen = bob.snapshot();
        assertThat(seen.component(seen.others().get(0), Dossier.class)).contains(new Dossier("x"));
    }

    @SimulatedTest
    void fitsKnowsTheLimitOfPublicComponents(Simulation sim) {
        TestClient ada = sim.start(onGo(hero -> assertThat(List.of(
                                hero.fits(new Title("x".repeat(2_000))), hero.fits(new Title("x".repeat(2_040)))))
                        .containsExactly(true, false)))
                .connect("ada");

        assertThat(ada.act(new Go()).applied()).isTrue();
    }

    @SimulatedTest
    void aClientCannotTellThatAServerComponentHasChanged(Simulation sim) {
        TestClient ada = sim.start(onGo(hero -> hero.put(new Rating(7)))).connect("ada");
        PlayerStatus before = ada.status();

        ada.act(new Go());

        assertThat(ada.status()).isEqualTo(before);
        assertThat(sim.stored().component(ada.id(), Rating.class)).isEqualTo(new Rating(7));
    }

    @SimulatedTest
    void aTicksChangeShowsAtOnceAndIsStoredAtTheCheckpoint(Simulation sim) {
        TestClient ada = sim.start(Builds.with((rules, heroes) -> heroes.component(new Rating(0), OWNER)
                        .onTick(hero ->
                                hero.put(new Rating(hero.get(Rating.class).mmr() + 1)))))
                .connect("ada");

        sim.await(
                "a snapshot is ahead of the store",
                () -> ada.process().machine().snapshot().stream()
                        .anyMatch(shown -> shown.component(Rating.class).mmr()
                                > sim.stored().component(ada.id(), Rating.class).mmr() + 10));
        int shown = ada.snapshot().component(Rating.class).mmr();
        sim.skip(Duration.ofSeconds(6));

        assertThat(ada.snapshot().view().stateJson()).isEqualTo("{}");
        assertThat(ada.status().component(Rating.class).mmr()).isGreaterThan(shown);
    }

    @SimulatedTest
    void anEphemeralsComponentsGoWithItsCellAndItsPublicOnesShowOnItsGhost(Simulation sim) {
        sim.start(game((rules, heroes) -> {
            rules.ephemeral(Wolf.class, 5)
                    .component(new Title(""), PUBLIC)
                    .component(new Rating(0))
                    .onSpawn(wolf -> {
                        wolf.put(new Rating(9));
                        wolf.after(Duration.ofSeconds(10), new Go());
                    })
                    .onTimer(
                            Go.class,
                            (wolf, go) -> wolf.put(
                                    new Title("rated " + wolf.get(Rating.class).mmr())));
            heroes.onAction(Go.class, (hero, go) -> hero.spawnEphemeral(new Wolf(), EAST))
                    .onAction(Sandbox.Lift.class, (hero, lift) -> {
                        assertThat(hero.nearby(25).get(0).component(Rating.class))
                                .isEmpty();
                        hero.reply(hero.nearby(25).get(0).component(Title.class).orElseThrow());
                    });
        }));
        TestClient ada = sim.connect("ada");
        ada.act(new Go());
        SimServer home = sim.ownerOf(ada.id());
        ada.act(new Leap(WEST));

        home.drain();
        sim.skip(Duration.ofSeconds(12));

        assertThat(ada.act(new Sandbox.Lift()).result(Title.class)).isEqualTo(new Title("rated 9"));
        WorldSnapshot seen = ada.snapshot();
        assertThat(seen.view(seen.others().get(0), Wolf.class)).isEqualTo(Optional.empty());
    }

    @SimulatedTest
    void oneEntryOfALargeComponentCostsLittleInTheStoreAndOnTheWire(Simulation sim) {
        ByteArrayOutputStream wire = wire(sim);
        TestClient ada = sim.start(
                        onGo(hero -> IntStream.range(0, 50_000)
                                .forEach(i -> hero.get(Quests.class).stages().put("quest " + i, 1))),
                        1,
                        1)
                .connect("ada");
        ada.act(new Go());
        sim.skip(MOMENT);
        assertThat(wire.size()).isGreaterThan(700_000);
        wire.reset();
        CommitMeter meter = new CommitMeter(sim);

        ada.act(new Advance("quest 25000", false));

        assertThat(ada.status().component(Quests.class).stages()).containsEntry("quest 25000", 2);
        assertThat(meter.chars).isLessThan(3_000);
        assertThat(wire.size()).isLessThan(200);
    }

    @SimulatedTest
    void aComponentThatIsTooLargeFailsItsHandlerAndFitsSaysSoBefore(Simulation sim) {
        List<WorkLimit> met = new ArrayList<>();
        sim.expectFailures(failure -> met.add(failure.limit()));
        sim.limit(Limit.COMPONENT_BYTES, 3 << 20);
        Dossier large = new Dossier("x".repeat(2 << 20));
        Quests half = new Quests(Map.of("x".repeat(40_000), 1));
        Dossier most = new Dossier("x".repeat((2 << 20) - 20));
        List<Consumer<Player<Hero>>> changes = List.of(
                hero -> {
                    assertThat(List.of(hero.fits(large), hero.fits(most))).containsExactly(false, true);
                    hero.put(large);
                },
                hero -> {
                    hero.put(most);
                    Friends many = new Friends(Collections.nCopies(100_000, hero.id()));
                    assertThat(List.of(hero.fits(many), hero.fits(half))).containsExactly(false, true);
                    hero.put(many);
                },
                hero -> hero.put(new Title("x".repeat(2 << 10))));
        TestClient ada = sim.start(
                        game((rules, heroes) -> heroes.component(new Dossier(""))
                                .component(new Friends(List.of()))
                                .onAction(
                                        Sandbox.Count.class,
                                        (hero, count) -> changes.get(count.n()).accept(hero))),
                        1,
                        1)
                .connect("ada");

        IntStream.range(0, 3).forEach(i -> ada.act(new Sandbox.Count(i)));

        assertThat(met).containsExactly(WorkLimit.STATE_BYTES, WorkLimit.COMPONENT_BYTES, WorkLimit.VIEW_BYTES);
        assertThat(sim.stored().component(ada.id(), Dossier.class)).isEqualTo(new Dossier(""));
    }

    @SimulatedTest
    void aComponentIsNeverNestedDeeperThanItsRowCanBeRead(Simulation sim) {
        sim.expectFailures(failure -> failure.cause().getMessage().contains("nesting depth"));
        TestClient ada = sim.start(game((rules, heroes) -> heroes.component(new Chain(List.of()), OWNER)
                        .onAction(Sandbox.Count.class, (hero, count) -> {
                            Chain chain = new Chain(List.of());
                            for (int i = 1; i < count.n(); i++) {
                                chain = new Chain(List.of(chain));
                            }
                            hero.put(chain);
                        })))
                .connect("ada");

        assertThat(ada.act(new Sandbox.Count(30)).applied()).isTrue();
        assertThat(ada.act(new Sandbox.Count(31)).outcome()).isEqualTo(Outcome.FAILED);

        sim.ownerOf(ada.id()).crash();
        assertThat(ada.act(new Advance("rats", false)).applied()).isTrue();
    }

    @SimulatedTest
    void anErasedPlayerIsRenamedInTheComponentsOfOthers(Simulation sim) {
        EntityId bob = EntityId.player("bob");
        EntityId pseudonym = EntityId.player("somebody");
        TestClient ada = sim.start(game((rules, heroes) -> heroes.component(new Friends(List.of(bob)), OWNER)))
                .connect("ada");

        sim.order(Order.forget(ada.id(), bob, pseudonym));
        ada.act(new Advance("rats", false));

        assertThat(ada.status().component(Friends.class).all()).containsExactly(pseudonym);
    }

    @SimulatedTest
    void aHandlerThatAsksForAnotherKindsComponentIsToldTheCure(Simulation sim) {
        sim.expectFailures(failure -> failure.cause()
                .getMessage()
                .equals("The player kind has no component Dossier. Add .component(new Dossier(...)) to its rules."));

        TestClient ada = sim.start(onGo(hero -> hero.get(Dossier.class))).connect("ada");

        assertThat(ada.act(new Go()).outcome()).isEqualTo(Outcome.FAILED);
    }

    @Test
    void aMistakeInTheDefinitionStopsTheStart() {
        Map<String, BiConsumer<Rules, PlayerRules<Hero>>> mistakes = Map.of(
                "has the component Rating twice",
                (rules, heroes) -> heroes.component(new Rating(0), OWNER),
                "No client owns a Wolf",
                (rules, heroes) -> rules.entity(Wolf.class).component(new Rating(0), OWNER),
                "Hero is both a kind's state and a component",
                (rules, heroes) -> rules.entity(Wolf.class).component(new Hero("")),
                "Rating is retired",
                (rules, heroes) -> rules.retire("Rating"));

        mistakes.forEach((problem, more) -> assertThatThrownBy(() -> game(more))
                .isInstanceOf(DefinitionException.class)
                .hasMessageContaining(problem));
    }
}
