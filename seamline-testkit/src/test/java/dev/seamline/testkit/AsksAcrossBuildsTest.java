package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.RecordName;
import dev.seamline.api.Rules;
import dev.seamline.core.feature.upgrade.BuildCheck;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.Message;
import dev.seamline.testkit.sim.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An asker and the entity that it asks, each on another build, as in a rolling upgrade. */
class AsksAcrossBuildsTest {
    private static final EntityId TRAINER = EntityId.of("Trainer", "main");

    record Pupil(List<String> skills) {}

    record Trainer() {}

    record Train() {}

    record Trained(String name) {}

    @RecordName("Trained")
    record TrainedNow(String skill) {}

    private final Simulation sim = new Simulation(1);

    private static Game build(Record result, BiConsumer<Rules, PlayerRules<Pupil>> more) {
        return Builds.withState(new Pupil(List.of()), (rules, pupils) -> {
            pupils.onAction(Train.class, (me, train) -> me.ask(TRAINER, train));
            rules.named(Trainer.class, id -> new Trainer()).onAsk(Train.class, (trainer, train) -> {
                trainer.wallet().grant("scroll", 1);
                trainer.reply(result, Goods.of("scroll", 1));
            });
            more.accept(rules, pupils);
        });
    }

    private static Game unheard() {
        return build(new Trained("parry"), (rules, pupils) -> {});
    }

    private static Game heard() {
        return build(
                new Trained("parry"),
                (rules, pupils) ->
                        pupils.onReply(Trained.class, (me, trained) -> me.set(new Pupil(List.of(trained.name())))));
    }

    private static Game renamed() {
        return build(new TrainedNow("parry"), (rules, pupils) -> {
            rules.record(TrainedNow.class).version(2).renameFrom(1, "name", "skill");
            pupils.onReply(TrainedNow.class, (me, trained, from) -> {
                String heard = trained.skill() + " " + from.sender() + " " + from.goods();
                me.set(new Pupil(List.of(heard)));
            });
        });
    }

    /** Server 1 runs the older build, and server 2 the newer. Returns a player on the server that has no trainer. */
    private TestClient pupil(Game older, Game newer, int trainersServer) {
        sim.start(older, 2, 1);
        sim.server(2).crash();
        sim.server(2).install(newer);
        sim.server(2).start();
        sim.skip(Duration.ofSeconds(10));
        TestClient pupil = playerOn(3 - trainersServer);
        playerOn(trainersServer).act(new Train());
        assertThat(sim.ownerOf(TRAINER)).isSameAs(sim.server(trainersServer));
        return pupil;
    }

    private TestClient playerOn(int server) {
        return IntStream.range(0, 100)
                .mapToObj(i -> sim.connect("p" + server + "-" + i, sim.server(server)))
                .filter(each -> sim.ownerOf(each.id()) == sim.server(server))
                .findFirst()
                .orElseThrow();
    }

    private List<String> skillsOf(TestClient pupil) {
        return sim.stored().state(pupil.id(), Pupil.class).skills();
    }

    @Test
    void aNewReplyHandlerHearsTheResultOfABuildThatNeverMentionedIt() {
        TestClient ada = pupil(unheard(), heard(), 1);

        assertThat(ada.act(new Train()).applied()).isTrue();

        assertThat(skillsOf(ada)).containsExactly("parry");
    }

    @Test
    void aResultOfAnOlderVersionIsUpgradedForTheHandlerAndTheClient() {
        TestClient ada = pupil(heard(), renamed(), 1);

        assertThat(ada.act(new Train()).detail()).isEqualTo("{\"skill\":\"parry\"}");

        assertThat(skillsOf(ada)).containsExactly("parry Trainer/main {scroll=1}");
    }

    @Test
    void theHandlerOfAResultOfANewerVersionRunsOnceTheAskerIsOnThatBuild() {
        Game newer = renamed();
        TestClient ada = pupil(heard(), newer, 2);
        sim.expectFailures(failure -> failure.entity().equals(ada.id()));

        assertThat(ada.act(new Train()).applied()).isTrue();
        sim.skip(Duration.ofSeconds(3));
        assertThat(ada.balance("scroll")).isEqualTo(1);
        assertThat(skillsOf(ada)).isEmpty();
        assertThat(warningsOf(newer)).isEmpty();

        sim.server(1).drain();
        sim.settle();

        assertThat(skillsOf(ada)).containsExactly("parry Trainer/main {scroll=1}");
        assertThat(sim.stored().balance(ada.id(), "scroll")).isEqualTo(1);
    }

    @Test
    void aCheckOfTheStoreDoesNotTakeAResultOnItsWayForAMissingRecord() {
        Game game = unheard();
        pupil(game, game, 1).send(new Train());
        sim.await(
                "the reply is stored",
                () -> sim.store().rows().messages().stream().anyMatch(each -> each.kind() == Message.Kind.RETURN));

        assertThat(warningsOf(game)).isEmpty();
    }

    private List<String> warningsOf(Game build) {
        Rulebook rules = Cluster.rulesOf(build);
        return BuildCheck.of(sim.store().rows(), rules, rows -> {}).warnings();
    }
}
