package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.Position;
import dev.seamline.api.RecordName;
import dev.seamline.client.bot.Bot;
import dev.seamline.client.bot.Controls;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.check.History;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

class BotsTest {
    enum Colour {
        RED,
        BLUE
    }

    record Hero() {}

    record Walk(float dx, double dy) {}

    record Tree(byte height, List<Tree> branches) {}

    record Scalars(boolean flag, char letter, short small, Long large, BigInteger huge, String text, Colour colour) {}

    @RecordName("Moments")
    record Times(Instant at, Duration lasting, LocalDate day, UUID id) {}

    record Containers(Set<Colour> set, Map<EntityId, Goods> gifts, Map<Long, Tree> trees, Optional<Position> place) {}

    sealed interface Plan {}

    record Both(Plan first, Plan second, Plan third) implements Plan {}

    record Visit(Id<Hero> friend, Map<Id<Inn>, BigDecimal> bills, int[] days, byte[] key) implements Plan {}

    record Inn() {}

    record Ask() {}

    record Offered(EntityId offer) {}

    record Accept(EntityId offer) {}

    private static final EntityId OFFER = new EntityId("Offer/secret");

    private static final Game GAME = Game.define("everything", rules -> {
        rules.world(100, 100);
        rules.entity(Inn.class);
        rules.player(Hero.class, id -> new Hero())
                .onInput(Walk.class, (me, walk) -> me.move(walk.dx(), walk.dy(), 5))
                .onAction(Scalars.class, (me, action) -> me.wallet().grant("coin", 1))
                .onAction(Times.class, (me, action) -> {})
                .onAction(Plan.class, (me, action) -> {})
                .onAction(Containers.class, (me, action) -> {})
                .onAction(Ask.class, (me, ask) -> me.emit(new Offered(OFFER)))
                .onAction(
                        Accept.class, (me, accept) -> me.require(accept.offer().equals(OFFER), "No such offer."));
    });

    @SimulatedTest(seeds = 2)
    void theRandomBotMakesEveryKindOfRecordAndUsesWhatItHears(Simulation sim) {
        TestClient bot =
                sim.start(GAME, 1, 1).bots(2, () -> new RandomBot(GAME)).get(0);
        Position start = sim.stored().position(bot.id());
        sim.skip(Duration.ofSeconds(60));

        List<History.Answered> answers = sim.cluster().history().answers();
        assertThat(answers)
                .filteredOn(answer -> answer.result().outcome() == Outcome.INVALID)
                .isEmpty();
        assertThat(answers.stream()
                        .filter(answer -> answer.result().applied())
                        .map(answer -> answer.payload().type()))
                .containsOnly("Scalars", "Moments", "Containers", "Both", "Visit", "Ask", "Accept");
        assertThat(sim.stored().position(bot.id())).isNotEqualTo(start);
    }

    @SimulatedTest
    void botsRestOnlyWhileTheRunSettlesAndHoldBackWhatTheyCannotSend(Simulation sim) {
        AtomicInteger steps = new AtomicInteger();
        TestClient bot = sim.start(GAME)
                .bots(1, () -> me -> {
                    steps.incrementAndGet();
                    me.act(new Ask());
                })
                .get(0);
        sim.skip(Duration.ofSeconds(1));
        bot.goOffline(Duration.ofSeconds(5));
        sim.skip(Duration.ofSeconds(4));
        assertThat(bot.process().machine().unanswered()).hasSize(Controls.MAX_UNANSWERED);

        steps.set(0);
        sim.settle();
        assertThat(steps).hasValue(0);
        sim.skip(Duration.ofSeconds(1));
        assertThat(steps).hasValue(1_000 / Bot.STEP_MS);
    }
}
