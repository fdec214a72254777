package dev.seamline.testkit;

import static dev.seamline.testkit.Market.COIN;
import static dev.seamline.testkit.Market.last;
import static dev.seamline.testkit.Market.race;
import static dev.seamline.testkit.Market.trader;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.ServiceReply;
import dev.seamline.api.Standing;
import dev.seamline.api.queue.Queues;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.config.Limit;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.core.model.Stored;
import dev.seamline.core.state.ReplayPage;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueuesAndReviewTest {
    private static final Game PLAIN = Market.game(races -> {});
    private static final Duration RACE = Duration.ofSeconds(6);

    private static StoredRuntime.Match statusOf(Simulation sim, EntityId match) {
        return StoredRuntime.of(sim.stored().row(match)).match();
    }

    @SimulatedTest
    void playersEnterAPrivateSpaceByHandoffAndGoBackWhereTheyWere(Simulation sim) {
        TestClient ada = trader(sim.start(PLAIN), "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        TestClient eve = trader(sim, "eve", 1);

        EntityId race = race(sim, ada, bob);
        sim.skip(Duration.ofSeconds(2));

        assertThat(sim.stored().balance(race, COIN)).isEqualTo(6);
        assertThat(Stream.of(ada.id(), bob.id()).map(sim::ownerOf)).containsOnly(sim.ownerOf(race));
        assertThat(ada.snapshot().space()).isEqualTo(race.text());
        assertThat(ada.snapshot().others()).map(Body::id).containsExactly("player/bob");
        assertThat(eve.snapshot().others()).isEmpty();

        sim.skip(RACE);
        assertThat(bob.status().balances()).isEqualTo(Map.of(COIN, 7L, "cup", 1L));
        assertThat(sim.stored().supply(COIN)).isEqualTo(24);
        assertThat(sim.stored().position(bob.id())).isEqualTo(HandoffGame.EAST);
        assertThat(eve.snapshot().others()).hasSize(2);
    }

    @SimulatedTest
    void aPartyWaitsForAllItsMembersAndIsNeverSplit(Simulation sim) {
        sim.start(PLAIN);
        List<TestClient> all = Stream.of("ada", "bob", "eve", "kim")
                .map(name -> trader(sim, name, 1))
                .toList();
        all.get(0).act(new Queues.JoinQueue("trio", List.of(all.get(1).id())));
        all.get(2).act(new Queues.JoinQueue("trio", List.of()));
        all.get(3).act(new Queues.JoinQueue("trio", List.of()));
        assertThat(all.get(3).act(new Queues.JoinQueue("trio", List.of())).reason())
                .contains("in the queue for trio already");
        sim.skip(Duration.ofMillis(200));
        assertThat(all.get(0).events(Queues.MatchFound.class)).isEmpty();

        all.get(1).act(new Queues.JoinQueue("trio", List.of(all.get(0).id())));

        assertThat(last(sim, all.get(0), Queues.MatchFound.class).players())
                .map(EntityId::name)
                .containsExactly("ada", "bob", "eve");
        assertThat(all.get(3).balance(COIN)).isEqualTo(7);
    }

    @SimulatedTest
    void feesComeBackOnLeavingOnAFailedReadyCheckAndAfterTheLongestWait(Simulation sim) {
        TestClient ada = trader(sim.start(PLAIN), "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        ada.act(new Queues.JoinQueue("duo", List.of()));
        sim.skip(Duration.ofMillis(100));
        ada.act(new Queues.LeaveQueue("duo"));
        sim.skip(Duration.ofMillis(100));
        Stream.of(ada, bob).forEach(each -> each.act(new Queues.JoinQueue("duo", List.of())));
        ada.act(new Queues.AcceptMatch(last(sim, ada, Queues.MatchFound.class).readyCheck()));

        sim.skip(Duration.ofMinutes(11));

        assertThat(ada.events(Queues.QueueLeft.class))
                .map(Queues.QueueLeft::reason)
                .containsExactly("The player left.", "No match was found in time.");
        assertThat(bob.events(Queues.QueueLeft.class))
                .map(Queues.QueueLeft::reason)
                .containsExactly("Not everyone accepted in time.");
        assertThat(List.of(ada.balance(COIN), bob.balance(COIN))).containsExactly(10L, 10L);
        assertThat(sim.stored().results()).isEmpty();
    }

    @SimulatedTest
    void oneWhoRejoinsIsNoLeaverAndOneWhoStaysAwayIsSentHomeAtTheNextLogin(Simulation sim) {
        sim.limit(Limit.LOGOUT_MS, 1_000).start(PLAIN);
        TestClient ada = trader(sim, "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        EntityId race = race(sim, ada, bob);
        ada.crash().forget();
        bob.crash();
        sim.skip(Duration.ofSeconds(2));
        assertThat(ada.start().snapshot().space()).isEqualTo(race.text());

        sim.skip(Duration.ofMinutes(11));
        bob.start();
        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.stored().results().get(0).players())
                .map(Standing::outcome)
                .containsExactly("ran", "left");
        assertThat(sim.stored().position(bob.id())).isEqualTo(HandoffGame.EAST);
    }

    @SimulatedTest(seeds = 3)
    void aRunningMatchGoesOnThroughADrainAndACrashAndItsLogStillLeadsToItsResult(Simulation sim) {
        TestClient ada = trader(sim.start(PLAIN), "ada", 0);
        EntityId race = race(sim, ada, trader(sim, "bob", 2));
        ada.act(new Market.Point(race));
        sim.ownerOf(race).drain();
        sim.skip(Duration.ofSeconds(2));
        ada.act(new Market.Point(race));
        sim.ownerOf(race).crash();
        sim.skip(Duration.ofSeconds(1));
        ada.act(new Market.Point(race));
        sim.skip(RACE);

        MatchResult result = sim.stored().results().get(0);
        assertThat(result.players().get(0).score()).isBetween(3_000L, 3_300L);
        assertThat(replay(result, sim.store().rows().pages(race)))
                .matches(finding -> finding.mismatch() == null && finding.skippedSteps() == 0);
    }

    @SimulatedTest
    void aLogThatWasChangedOrCutDoesNotReplay(Simulation sim) {
        TestClient ada = trader(sim.start(PLAIN), "ada", 0);
        EntityId race = race(sim, ada, trader(sim, "bob", 2));
        ada.act(new Market.Point(race));
        sim.skip(RACE);
        MatchResult result = sim.stored().results().get(0);
        List<ReplayPage> pages = sim.store().rows().pages(race);
        assertThat(replay(result, pages))
                .isEqualTo(new Replay.Finding(
                        pages.stream().mapToLong(page -> page.steps().size()).sum(), 0, null));

        List<UnaryOperator<String>> edits = List.of(
                json -> json.replace("\"sender\":\"player/ada\"", "\"sender\":\"player/bob\""),
                json -> json.replaceFirst("\"seed\":-?\\d+", "\"seed\":1"),
                json -> json.replace("\\\"dice\\\":0", "\\\"dice\\\":1"));
        for (UnaryOperator<String> edit : edits) {
            List<ReplayPage> edited = pages.stream()
                    .map(page ->
                            Json.LENIENT.readValue(edit.apply(Json.LENIENT.writeValueAsString(page)), ReplayPage.class))
                    .toList();
            assertThat(replay(result, edited).mismatch()).isNotNull();
        }
        ReplayPage first = pages.get(0);
        Stored spaced = new Stored(first.state().type(), 1, first.state().json() + " ");
        assertThat(replay(
                                result,
                                Stream.concat(
                                                Stream.of(new ReplayPage(
                                                        race, first.epoch(), 0, 0, spaced, null, first.steps())),
                                                pages.stream().skip(1))
                                        .toList())
                        .mismatch())
                .isNotNull();
        assertThat(replay(result, pages.subList(0, pages.size() - 1)).mismatch())
                .contains("its end is missing");
    }

    record Scroll(String text) {}

    @SimulatedTest
    void aMatchThatRanUnderRaisedLimitsReplays(Simulation sim) {
        Game game = Sandbox.game((rules, heroes) -> {
            heroes.onAction(Sandbox.Go.class, (me, go) -> me.spawnMatch(new Scroll(""), Map.of()));
            rules.match(Scroll.class).recorded().onSpawn(match -> {
                match.set(new Scroll("x".repeat(100_000)));
                match.settle(List.of(new Standing(EntityId.player("ada"), "win", 1, Goods.NONE)));
            });
        });
        sim.limit(Limit.STATE_BYTES, 200_000).start(game).connect("ada").act(new Sandbox.Go());
        MatchResult result = sim.stored().results().get(0);

        assertThat(Replay.of(Cluster.rulesOf(game), result, sim.store().rows().pages(result.match())))
                .isEqualTo(new Replay.Finding(1, 0, null));
    }

    private static Replay.Finding replay(MatchResult result, List<ReplayPage> pages) {
        return Replay.of(Cluster.rulesOf(PLAIN), result, pages);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fair", "foul"})
    void noRewardComesBeforeAnOutsideServiceHasReviewedTheMatch(String verdict) {
        Simulation sim = new Simulation(1)
                .start(Market.game(races -> races.onReview((race, played) -> race.call("judge", played))
                        .onMessage(ServiceReply.class, (race, reply) -> {
                            if (reply.body().equals("fair")) {
                                race.settle(race.finish(List.of()).players());
                            } else {
                                race.voidAndRefund("Somebody cheated.");
                            }
                        })));
        List<Long> cupsAtTheCall = new ArrayList<>();
        sim.backend().service("judge", call -> {
            cupsAtTheCall.add(sim.stored().supply("cup"));
            return verdict;
        });
        TestClient ada = trader(sim, "ada", 0);
        EntityId race = race(sim, ada, trader(sim, "bob", 2));

        sim.skip(RACE);
        sim.verify();

        boolean fair = verdict.equals("fair");
        assertThat(cupsAtTheCall).first().isEqualTo(0L);
        assertThat(ada.status().balances()).isEqualTo(fair ? Map.of(COIN, 7L, "cup", 1L) : Map.of(COIN, 10L));
        assertThat(ada.events(MatchSettled.class)).map(MatchSettled::outcome).containsExactly(fair ? "ran" : "void");
        assertThat(statusOf(sim, race).stage()).isEqualTo(fair ? "SETTLED" : "VOIDED");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReviewThatThrowsShowsWhyAndIsRetriedByHandOrVoidedInTime(boolean mended) {
        List<Boolean> works = new ArrayList<>(List.of(false));
        Simulation sim = new Simulation(1)
                .start(Market.game(races -> races.onReview((race, played) -> {
                    if (!works.get(0)) {
                        throw new IllegalStateException("The judge is ill.");
                    }
                    race.settle(played.players());
                })));
        sim.expectFailures(failure -> failure.what().equals("review Race"));
        TestClient ada = trader(sim, "ada", 0);
        EntityId race = race(sim, ada, trader(sim, "bob", 2));
        sim.skip(RACE);
        assertThat(statusOf(sim, race).stage()).isEqualTo("IN_REVIEW");
        assertThat(statusOf(sim, race).reason()).isEqualTo("The handler of review Race threw IllegalStateException.");

        if (mended) {
            works.set(0, true);
            assertThat(sim.order(Order.retry(race)).json()).contains("SETTLED");
        } else {
            sim.ownerOf(race).vanish();
            sim.skip(Duration.ofMinutes(10));
            assertThat(sim.stored().results().get(0).voidReason())
                    .contains("The review went past its time limit", "threw");
        }

        sim.verify();
        assertThat(ada.balance(COIN)).isEqualTo(mended ? 7 : 10);
    }

    @SimulatedTest(seeds = 20)
    void ofTheGameAShutdownAndTwoOperatorsAtOnceOneResultStands(Simulation sim) {
        sim.start(Market.game(races -> races.onShutdown(race -> race.finish(Market.standings(race)))));
        TestClient ada = trader(sim, "ada", 0);
        EntityId race = race(sim, ada, trader(sim, "bob", 2));
        sim.skip(Duration.ofMillis(4_700 + sim.random().nextInt(120)));
        List<Standing> byHand = List.of(new Standing(ada.id(), "by hand", 0, Goods.of("cup", 1)));

        List<CompletableFuture<Reply>> replies = Stream.of(
                        Order.voidMatch(race, "An operator said so."),
                        Order.settle(new MatchResult(race, "", "", 0, 0, byHand)))
                .map(sim.backend()::send)
                .toList();
        sim.skip(Duration.ofMillis(sim.random().nextInt(4)));
        sim.cluster().servers().forEach(SimServer::drain);
        sim.skip(Duration.ofSeconds(1));
        sim.settle();

        MatchResult stands = sim.stored().results().get(0);
        assertThat(replies)
                .map(reply -> Json.LENIENT
                        .readValue(reply.join().json(), MatchResult.class)
                        .players())
                .containsOnly(stands.players());
        assertThat(ada.events(MatchSettled.class)).hasSize(1);
        assertThat(ada.status().balances())
                .isEqualTo(stands.isVoid() ? Map.of(COIN, 10L) : Map.of(COIN, 7L, "cup", 1L));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noHandlerCanTakeTheFeesOrEndAMatchByDespawning(boolean despawning) {
        Simulation sim = new Simulation(1)
                .start(Market.game(races -> races.onReview((race, played) -> {
                    if (despawning) {
                        race.settle(played.players());
                        race.despawn();
                    } else {
                        race.award(race.players().get(0), race.wallet().balances());
                    }
                })));
        sim.expectFailures(failure ->
                failure.cause().getMessage().contains(despawning ? "cannot despawn" : "cannot leave a match"));
        EntityId race = race(sim, trader(sim, "ada", 0), trader(sim, "bob", 2));
        sim.skip(RACE);

        assertThat(sim.order(Order.retry(race)).json()).contains("IN_REVIEW");
        assertThat(sim.stored().balance(race, COIN)).isEqualTo(6);
    }

    @SimulatedTest
    void theLastServerRunsTheShutdownHook(Simulation sim) {
        sim.start(Market.game(races -> races.onShutdown(race -> race.voidAndRefund("The world is closing."))), 1, 2);
        race(sim, trader(sim, "ada", 0), trader(sim, "bob", 2));

        sim.server(1).drain();
        sim.skip(Duration.ofMillis(500));

        assertThat(sim.stored().results()).map(MatchResult::voidReason).containsExactly("The world is closing.");
    }

    @SimulatedTest
    void aMatchWhoseResultDependsOnItsWalletReplays(Simulation sim) {
        Game game = Sandbox.game((rules, heroes) -> {
            heroes.onAction(Sandbox.Go.class, (me, go) -> me.spawnMatch(new Scroll(""), Map.of()));
            rules.match(Scroll.class).recorded().onTick(match -> {
                long pot = match.wallet().balance("coin");
                if (pot < 3) {
                    match.wallet().grant("coin", 1);
                } else {
                    match.settle(List.of(new Standing(EntityId.player("ada"), "win", pot, Goods.NONE)));
                }
            });
        });
        sim.start(game, 1, 1).connect("ada").act(new Sandbox.Go());
        sim.await("it has ended", () -> !sim.stored().results().isEmpty());
        MatchResult result = sim.stored().results().get(0);

        assertThat(Replay.of(Cluster.rulesOf(game), result, sim.store().rows().pages(result.match())))
                .isEqualTo(new Replay.Finding(4, 0, null));
    }
}
