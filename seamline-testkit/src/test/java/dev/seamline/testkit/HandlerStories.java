package dev.seamline.testkit;

import static dev.seamline.testkit.Range.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Player;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameSignal;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.sim.Hold;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Stories for {@link LimitsTest} about what one handler does. Each returns whether it met its limit. */
final class HandlerStories {
    private static final Duration A_WHILE = Duration.ofMillis(500);

    record Bank() {}

    private HandlerStories() {}

    /** Starts one node whose players do something a number of times when they go. */
    private static Simulation start(Simulation sim, int times, Consumer<Player<Hero>> deed) {
        return sim.start(
                Sandbox.game((rules, heroes) -> {
                    rules.entity(Sandbox.Chest.class);
                    rules.ephemeral(Sandbox.Boss.class, 1);
                    rules.record(HandoffGame.Letter.class);
                    rules.named(Bank.class, id -> new Bank()).onMessage(Go.class, (bank, go) -> {});
                    heroes.onMessage(Go.class, (me, go) -> {})
                            .onTimer(Go.class, (me, go) -> {})
                            .onAction(
                                    Go.class,
                                    (me, go) -> Collections.nCopies(times, me).forEach(deed));
                }),
                1,
                1);
    }

    private static TestClient go(Simulation sim) {
        TestClient ada = at(sim, "ada", 10, 10);
        assertThat(ada.act(new Go()).applied()).isTrue();
        sim.skip(A_WHILE);
        return ada;
    }

    static Predicate<Simulation> fails(String reason, int times, Consumer<Player<Hero>> deed) {
        return sim -> {
            ActionResult result = start(sim, times, deed).connect("ada").act(new Go());
            return result.outcome() == Outcome.FAILED && result.reason().contains(reason);
        };
    }

    static boolean aLongViewIsLeftOut(Simulation sim) {
        start(sim, 1, me -> me.set(new Hero("x".repeat(200))));

        return go(sim).snapshot().self().orElseThrow().viewJson().isEmpty();
    }

    static boolean messagesToOneselfBecomeRows(Simulation sim) {
        start(sim, 3, me -> me.send(me.id(), new Go()));
        List<Batch> batches = ClusterStories.watchBatches(sim);
        go(sim);
        return batches.stream().anyMatch(batch -> !batch.writes().sent().isEmpty());
    }

    static boolean anInboxTakesSeveralReads(Simulation sim) {
        go(start(sim, 3, me -> me.send(me.named(Bank.class, "main"), new Go())));
        return sim.count(Branch.INBOX_BEHIND) > 0;
    }

    static boolean aSenderIsPushedBack(Simulation sim) {
        start(sim, 20, me -> me.send(me.named(Bank.class, "main"), new Go()));
        sim.handlers().handling(Go.class).of("Bank").take(Duration.ofMillis(30));
        go(sim);
        return sim.count(Branch.SENDER_PUSHED_BACK) > 0;
    }

    static boolean eventsAreDropped(Simulation sim) {
        go(start(sim, 5, me -> me.emit(new Hero("news"))));
        return sim.count(Branch.EVENT_DROPPED) > 0;
    }

    static boolean signalsAreDropped(Simulation sim) {
        start(sim, 3, me -> me.signal(new Go()));
        List<GameSignal> heard = new ArrayList<>();
        ClientListener ear = new ClientListener() {
            @Override
            public void onSignal(GameSignal signal) {
                heard.add(signal);
            }
        };
        at(sim, sim.client("bob", ear), 12, 10);
        go(sim);
        assertThat(heard).isNotEmpty();
        return heard.size() < 3;
    }

    static boolean aThirdContactIsRefused(Simulation sim) {
        start(
                sim,
                1,
                me -> List.of("a", "b", "c")
                        .forEach(name ->
                                me.attack(name, new Range.Damage(1, me.id())).area(me.position(), 5)));
        at(sim, "bob", 12, 10);
        go(sim);
        return sim.count(Branch.HIT_TOO_OLD) > 0;
    }

    static boolean aSlowHitIsRefused(Simulation sim) {
        at(sim.start(Range.game(0)), "target", 25, 30);
        TestClient shooter = at(sim, "shooter", 15, 30);
        Hold<Batch> late = sim.store().holdCommits(Range.sendingAHit());
        shooter.send(new Range.Shoot(1, 0, 1));
        sim.skip(A_WHILE);
        late.release();
        sim.skip(A_WHILE);
        return sim.count(Branch.HIT_TOO_OLD) > 0;
    }
}
