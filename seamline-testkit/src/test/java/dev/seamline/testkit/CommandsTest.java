package dev.seamline.testkit;

import static dev.seamline.core.backend.Reply.Status.CONFLICT;
import static dev.seamline.core.backend.Reply.Status.DONE;
import static dev.seamline.core.backend.Reply.Status.FAILED;
import static dev.seamline.core.backend.Reply.Status.INVALID;
import static dev.seamline.core.backend.Reply.Status.NOT_FOUND;
import static dev.seamline.core.backend.Reply.Status.REFUSED;
import static dev.seamline.core.backend.Reply.Status.REPEATED;
import static dev.seamline.testkit.Support.ADA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.DefinitionException;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Cause;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.Support.Gift;
import dev.seamline.testkit.Support.Given;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The game's own records, as a backend sends them. */
class CommandsTest {
    private static final EntityId VAULT = EntityId.of("Vault", "main");

    record Vault() {}

    record Chest() {}

    record Race() {}

    record Mob() {}

    record Deposit(long coins, Set<String> tags) {}

    record Withdraw(long coins) {}

    record Build(boolean race) {}

    record Built(EntityId id) {}

    record Raze() {}

    record Bequeath(Id<Chest> heir) {}

    /** Its field has the name that a stored refusal has. */
    record Balance(long coins, String refusal) {}

    private static final Game GAME = Support.game((rules, heroes) -> {
        heroes.onCommand(
                Build.class,
                (hero, build) -> hero.reply(new Built(hero.spawn(build.race() ? new Race() : new Chest()))));
        rules.named(Vault.class, id -> new Vault())
                .onCommand(Bequeath.class, (vault, bequeath) -> {})
                .onCommand(Deposit.class, CommandsTest::deposit)
                .onCommand(Withdraw.class, (vault, withdraw) -> vault.wallet().spend("coin", withdraw.coins()));
        rules.entity(Chest.class).onCommand(Raze.class, (chest, raze) -> chest.despawn());
        rules.ephemeral(Mob.class, 0);
        rules.match(Race.class).recorded().onCommand(Raze.class, (race, raze) -> {
            race.reply(new Balance(1, ""));
            race.finish(List.of(new Standing(ADA, "win", race.random().nextInt(1_000), Goods.NONE)));
        });
    });

    private static void deposit(Entity<?> vault, Deposit deposit) {
        vault.wallet().grant("coin", deposit.coins());
        vault.reply(new Balance(vault.wallet().balance("coin"), "none"));
    }

    private static Reply send(Simulation sim, EntityId to, String key, String type, String json) {
        return sim.order(Order.command(to, key, new Payload(type, json.replace('\'', '"'))));
    }

    @SimulatedTest
    void aGiftReachesAPlayerWhoHasNeverLoggedInOnceForItsKey(Simulation sim) {
        sim.start(GAME);

        Reply reply = sim.order(Order.command(ADA, "ticket-4711", new Gift("Dawn")));
        String sword = reply.result(Given.class).item();

        Reply again = sim.order(Order.command(ADA, "ticket-4711", new Gift("Dawn")));
        Reply other = sim.order(Order.command(ADA, "ticket-4711", new Gift("Dusk")));
        Reply otherType = sim.order(Order.command(ADA, "ticket-4711", new Build(false)));
        assertThat(List.of(reply, again, other, otherType))
                .allMatch(each -> each.result(Given.class).item().equals(sword))
                .map(Reply::status)
                .containsExactly(DONE, REPEATED, CONFLICT, CONFLICT);
        assertThat(sim.stored().ledger())
                .map(transfer -> transfer.cause())
                .containsExactly(
                        new Cause("api:player/ada:api/command/ticket-4711", "Gift", "api/command/ticket-4711"));
        TestClient ada = sim.connect("ada");
        assertThat(ada.balance(sword)).isEqualTo(1);
        assertThat(ada.act(new Gift("Mine")).outcome()).isEqualTo(Outcome.INVALID);
    }

    @SimulatedTest
    void aRefusalIsKeptAndARepeatIsKnownByItsMeaning(Simulation sim) {
        sim.start(GAME);
        assertThat(sim.order(Order.command(VAULT, "w", new Withdraw(5))).status())
                .isEqualTo(REFUSED);
        send(sim, VAULT, "d", "Deposit", "{'coins':9,'tags':['a','b']}");

        Reply repeat = send(sim, VAULT, "d", "Deposit", "{ 'tags':['b','a'], 'coins':9 }");
        Reply refused = sim.order(Order.command(VAULT, "w", new Withdraw(5)));

        assertThat(repeat.status()).isEqualTo(REPEATED);
        assertThat(repeat.result(Balance.class)).isEqualTo(new Balance(9, "none"));
        assertThat(refused.status()).isEqualTo(REFUSED);
        assertThat(refused.reason()).isEqualTo("Not enough coin: 5 needed, 0 held.");
        assertThat(sim.stored().balance(VAULT, "coin")).isEqualTo(9);
    }

    @SimulatedTest
    void aMalformedCommandNamesItsFieldAndNeitherUsesItsKeyNorMakesItsEntity(Simulation sim) {
        sim.start(GAME);
        List<Reply> wrong = List.of(
                send(sim, VAULT, "k", "Deposit", "{'coins':'many','tags':[]}"),
                send(sim, VAULT, "k", "Deposit", "{'tags':[]}"),
                send(sim, VAULT, "k", "Deposit", "{'coins':1,'tags':[],'tgas':[]}"),
                send(sim, VAULT, "k", "Deposit", "{'coins':1,'tags':['" + "x".repeat(20_000) + "']}"),
                send(sim, VAULT, "k", "Gift", "{'name':'Dawn'}"),
                send(sim, ADA, "k", "Earn", "{}"),
                send(sim, VAULT, "k", "Bequeath", "{'heir':'player/ada'}"));

        assertThat(wrong)
                .allMatch(reply -> reply.status() == INVALID)
                .map(reply -> reply.reason().split(":", 2)[0])
                .containsExactly(
                        "fields.coins", "fields.coins", "fields.tgas", "fields", "type", "type", "fields.heir");
        assertThat(wrong.get(4).reason()).endsWith("It has Bequeath, Deposit, Withdraw.");
        assertThat(sim.stored().exists(VAULT) || sim.stored().exists(ADA)).isFalse();
        assertThat(sim.order(Order.command(VAULT, "k", new Deposit(1, Set.of())))
                        .status())
                .isEqualTo(DONE);
        assertThat(send(sim, VAULT, "k", "Deposit", "{}").status()).isEqualTo(CONFLICT);
    }

    @SimulatedTest
    void aHandlerThatFailsLeavesItsKeyToTheBuildThatMendsIt(Simulation sim) {
        sim.expectFailures(failure -> failure.cause() instanceof IllegalStateException);
        sim.start(
                Support.game((rules, heroes) -> heroes.onCommand(Deposit.class, (hero, deposit) -> {
                    deposit(hero, deposit);
                    throw new IllegalStateException("The till is jammed.");
                })),
                1,
                1);
        Order purchase = Order.command(ADA, "receipt-1", new Deposit(7, Set.of()));

        Reply failed = sim.order(purchase);
        assertThat(failed.status()).isEqualTo(FAILED);
        assertThat(failed.reason()).contains("The till is jammed.");

        StoredRecordsTest.restartWith(
                sim, Support.game((rules, heroes) -> heroes.onCommand(Deposit.class, CommandsTest::deposit)));
        assertThat(sim.order(purchase).status()).isEqualTo(DONE);

        StoredRecordsTest.restartWith(sim, Support.game());
        Reply fromTheKey = sim.order(purchase);
        assertThat(fromTheKey.status()).as("in a build without the command").isEqualTo(REPEATED);
        assertThat(fromTheKey.result(Balance.class).coins()).isEqualTo(7);
        assertThat(sim.stored().balance(ADA, "coin")).isEqualTo(7);
    }

    @SimulatedTest
    void anOlderBuildPassesACommandThatItLacksToTheOwner(Simulation sim) {
        Game older = Support.game((rules, heroes) -> rules.named(Vault.class, id -> new Vault()));
        Game newer = Support.game((rules, heroes) ->
                rules.named(Vault.class, id -> new Vault()).onCommand(Deposit.class, CommandsTest::deposit));
        sim.start(newer, 1, 1).order(Order.command(VAULT, "first", new Deposit(1, Set.of())));
        sim.cluster().addServer(older, 1).start();
        sim.skip(Duration.ofSeconds(1));

        for (int i = 0; i < 12; i++) {
            assertThat(sim.order(Order.command(VAULT, "k" + i, new Deposit(1, Set.of())))
                            .status())
                    .isEqualTo(DONE);
        }
        assertThat(sim.count(Branch.ORDER_FORWARDED)).isPositive();
    }

    @SimulatedTest
    void anEntityThatIsGoneIsNotFoundButItsKeysStillAnswer(Simulation sim) {
        sim.start(GAME);
        EntityId chest = sim.order(Order.command(ADA, "b", new Build(false)))
                .result(Built.class)
                .id();
        assertThat(sim.order(Order.command(chest, "r", new Raze())).status()).isEqualTo(DONE);
        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.order(Order.command(chest, "r", new Raze())).status()).isEqualTo(REPEATED);
        assertThat(List.of(chest, EntityId.of("Chest", "none"), EntityId.of("Mob", "1"), EntityId.of("Cat", "tom")))
                .map(id -> sim.order(Order.command(id, "other", new Raze())))
                .allMatch(
                        reply -> reply.status() == NOT_FOUND && !reply.reason().isEmpty());
    }

    record Seize(String item) {}

    @SimulatedTest
    void aLockedItemIsNotTaken(Simulation sim) {
        sim.start(Support.game((rules, heroes) -> heroes.onCommand(Raze.class, (hero, raze) -> {
                    String sword = hero.wallet().mint(new Support.Sword("Dawn"));
                    hero.wallet().lock(sword);
                    hero.reply(new Given(sword));
                })
                .onCommand(Seize.class, (hero, seize) -> hero.wallet().spend(seize.item(), 1))));
        String sword = sim.order(Order.command(ADA, "1", new Raze()))
                .result(Given.class)
                .item();

        Reply reply = sim.order(Order.command(ADA, "2", new Seize(sword)));

        assertThat(reply.status()).isEqualTo(REFUSED);
        assertThat(reply.reason()).contains("is locked");
    }

    @SimulatedTest
    void aPseudonymIsNotFoundAndGetsNoRow(Simulation sim) {
        EntityId erased = EntityId.player("erased-123e4567-e89b-42d3-a456-426614174000");

        Reply reply = sim.start(GAME).order(Order.command(erased, "k", new Gift("Dawn")));

        assertThat(reply.status()).isEqualTo(NOT_FOUND);
        assertThat(sim.stored().exists(erased)).isFalse();
    }

    @Test
    void aRowThatCannotBeReadFailsNewKeysAndAnswersUsedOnes() {
        Simulation sim = new Simulation(1).start(GAME);
        sim.expectFailures(failure -> failure.what().equals("reading the stored row"));
        Order earlier = Order.command(ADA, "1", new Gift("Dawn"));
        sim.order(earlier);
        ReportedTroubleTest.garbleRowOf(sim, "ada");

        for (int tries = 0; tries < 4; tries++) {
            Reply reply = sim.order(Order.command(ADA, "2", new Gift("Dusk")));
            assertThat(reply.status()).isEqualTo(FAILED);
            assertThat(reply.reason()).contains("cannot read the stored row");
            assertThat(sim.order(earlier).status()).isEqualTo(REPEATED);
        }
    }

    @SimulatedTest
    void aRecordedMatchThatACommandEndedReplays(Simulation sim) {
        sim.start(GAME);
        EntityId race = sim.order(Order.command(ADA, "b", new Build(true)))
                .result(Built.class)
                .id();

        assertThat(sim.order(Order.command(race, "end", new Raze())).status()).isEqualTo(DONE);

        MatchResult result = sim.stored().results().get(0);
        assertThat(sim.order(Order.command(race, "late", new Raze())).status()).isEqualTo(DONE);
        assertThat(sim.stored().results()).containsExactly(result);
        assertThat(Replay.of(Cluster.rulesOf(GAME), result, sim.store().rows().pages(race)))
                .isEqualTo(new Replay.Finding(1, 0, null));
    }

    @SimulatedTest(seeds = 3)
    void anAnswerThatACrashHasLostComesFromTheNextOwner(Simulation sim) {
        sim.start(GAME).connect("ada");
        Hold<Packet> answers = sim.network().hold(packet -> packet.message() instanceof PeerMessage.OrderAnswered);
        CompletableFuture<Reply> reply = sim.backend().send(Order.command(ADA, "k", new Gift("Dawn")));
        sim.await("it is answered", answers::hasCaught);

        sim.ownerOf(ADA).crash();
        answers.stop();
        sim.await("it is answered again", reply::isDone);

        assertThat(reply.join().status()).isEqualTo(REPEATED);
        assertThat(sim.stored().ledger())
                .filteredOn(transfer -> transfer.cause().rule().equals("Gift"))
                .map(transfer -> transfer.asset())
                .containsExactly(reply.join().result(Given.class).item());
    }

    @SimulatedTest
    void aHandlerThatHangsIsSetAsideAndRunsOnceItIsReleased(Simulation sim) {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.SET_ASIDE);
        sim.start(GAME);
        SimHandlers.Fault hanging = sim.handlers().handling(Gift.class).hang();
        Order gift = Order.command(ADA, "k", new Gift("Dawn"));

        Reply reply = sim.order(gift);
        assertThat(reply.status()).isEqualTo(FAILED);
        assertThat(reply.reason()).contains("set aside");

        hanging.mend();
        sim.handlers().release();
        sim.skip(Duration.ofSeconds(5));
        assertThat(sim.order(gift).status()).isEqualTo(DONE);
    }

    @SimulatedTest
    void aBurstOfSlowCommandsCostsNoNodeItsLease(Simulation sim) {
        TestClient ada = sim.start(GAME, 2, 1).connect("ada");
        sim.handlers().handling(Gift.class).take(Duration.ofMillis(20));

        List<CompletableFuture<Reply>> replies = IntStream.range(0, 400)
                .mapToObj(i -> sim.backend().send(Order.command(EntityId.player("p" + i), "k", new Gift("Dawn"))))
                .toList();
        sim.skip(Duration.ofMillis(200));
        long startMs = sim.cluster().scheduler().nowMs();
        ada.act(new Support.Earn());

        assertThat(sim.cluster().scheduler().nowMs() - startMs).isLessThan(500);
        sim.await("all are answered", () -> replies.stream().allMatch(CompletableFuture::isDone));
        assertThat(sim.count(Branch.NODE_EVICTED)).isZero();
    }

    @SimulatedTest
    void aHandlerThatAsksFails(Simulation sim) {
        sim.expectFailures(failure -> failure.cause() instanceof IllegalStateException);
        sim.start(Support.game((rules, heroes) -> {
            heroes.onCommand(Raze.class, (hero, raze) -> hero.ask(VAULT, raze));
            rules.named(Vault.class, id -> new Vault()).onAsk(Raze.class, (vault, raze) -> {});
        }));

        Reply reply = sim.order(Order.command(ADA, "k", new Raze()));

        assertThat(reply.status()).isEqualTo(FAILED);
        assertThat(reply.reason()).contains("cannot ask");
        assertThat(sim.stored().exists(VAULT)).isFalse();
    }

    @Test
    void anEphemeralKindTakesNone() {
        assertThatThrownBy(() -> Support.game(
                        (rules, heroes) -> rules.ephemeral(Mob.class, 0).onCommand(Raze.class, (mob, raze) -> {})))
                .isInstanceOf(DefinitionException.class)
                .hasMessageContaining("its cell or its match");
    }
}
