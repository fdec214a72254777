package dev.seamline.verify.trial;

import static dev.seamline.verify.trial.TrialGame.COIN;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.campaign.Bystanders;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.Scheduler;
import dev.seamline.testkit.sim.SimHandlers;
import dev.seamline.testkit.sim.SimServer;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Entities whose handlers the simulator makes slow, stuck or deadly. Each prank that they are sent must end once. */
final class Imps {
    /** They make a run longer, so only one seed in so many has them. It is not drawn, so that any few seeds have one. */
    private static final int ONE_IN = 5;

    /** In turn. Finding a deadly one takes several crashes, each with its own failover, so it strikes only in storms. */
    private static final List<Vice> IN_THE_CALM = List.of(Vice.STUCK, Vice.BUSY, Vice.STUCK, Vice.SLOW);

    /** The longest that a freeze or a stall lasts after the storm, and a lease. */
    private static final Duration AFTERMATH = Duration.ofSeconds(7);

    /** An action: sends an imp so many pranks, each with a coin. */
    record Tease(String tag, EntityId imp, int pranks, boolean later) {}

    /** A message, which sets a timer if it is for later. */
    record Prank(String tag, boolean later) {}

    record LatePrank(String tag) {}

    record Imp() {}

    private enum Vice {
        BUSY,
        SLOW,
        STUCK,
        DEADLY
    }

    private final Simulation simulation;
    private final Scheduler scheduler;
    private final RandomGenerator random;
    private final List<TestClient> clients;
    private int imps;

    private Imps(Simulation simulation, List<TestClient> clients) {
        this.simulation = simulation;
        this.clients = clients;
        scheduler = simulation.cluster().scheduler();
        random = simulation.random();
    }

    /** Those of a run, if it has any. The clients tease them, and are the bystanders. */
    static Optional<Imps> of(Simulation simulation, List<TestClient> clients) {
        return Math.floorMod(simulation.seed(), ONE_IN) == 1
                ? Optional.of(new Imps(simulation, clients))
                : Optional.empty();
    }

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        heroes.onAction(Tease.class, TrialGame.marked((hero, tease) -> {
                    for (int i = 0; i < tease.pranks(); i++) {
                        String tag = "message " + tease.tag() + '.' + i;
                        Marks.leave(hero, Kind.OWED, tag);
                        hero.wallet().grant(COIN, 1);
                        hero.send(tease.imp(), new Prank(tag, tease.later()), Goods.of(COIN, 1));
                    }
                }))
                .onReturned(Prank.class, (hero, prank, delivery) -> Marks.leave(hero, Kind.PAID, prank.tag()));
        rules.named(Imp.class, id -> new Imp())
                .onMessage(Prank.class, (imp, prank) -> {
                    if (prank.later()) {
                        imp.after(Duration.ofMillis(100), new LatePrank(prank.tag()));
                    } else {
                        Marks.leave(imp, Kind.PAID, prank.tag());
                    }
                })
                .onTimer(LatePrank.class, (imp, prank) -> Marks.leave(imp, Kind.PAID, prank.tag()));
    }

    /** Has a few strike during the storm. */
    void joinStorm(Duration storm) {
        for (int i = random.nextInt(1, 3); i > 0; i--) {
            Vice vice = Vice.values()[random.nextInt(Vice.values().length)];
            scheduler.after(random.nextLong(storm.toMillis() * 3 / 4), () -> strike(vice));
        }
    }

    /** Has one strike when no other fault can explain a wait, and then releases all that is set aside. */
    void strikeInTheCalm() {
        simulation.skip(AFTERMATH);
        simulation.await(
                "the drains are over",
                () -> simulation.cluster().servers().stream().noneMatch(SimServer::isDraining));
        simulation.handlers().release();
        simulation.settle();
        Bystanders bystanders = new Bystanders(simulation, clients, new TrialMessages.Earn(1), Bystanders.PROMISED);
        Vice vice = IN_THE_CALM.get(Math.floorMod(simulation.seed() / ONE_IN, IN_THE_CALM.size()));
        EntityId imp = strike(vice);
        // The storm may have set the store's clock back, and a message wakes its receiver by that.
        simulation.await(imp + " is woken", () -> simulation.store().rows().row(imp) != null);
        simulation.skip(Bystanders.PROMISED);
        bystanders.finish();
        if (vice == Vice.STUCK && simulation.handlers().setAside().isEmpty()) {
            simulation.report(new Violation(Promise.P11, imp, "its handler hangs, but is not set aside"));
        }
        simulation.settle();
        simulation.handlers().release();
    }

    private EntityId strike(Vice vice) {
        EntityId imp = EntityId.of(Imp.class.getSimpleName(), "i" + ++imps);
        boolean later = random.nextBoolean();
        SimHandlers.Choice handler = simulation
                .handlers()
                .handling(later ? LatePrank.class : Prank.class)
                .of(imp);
        switch (vice) {
            case BUSY -> handler.take(Duration.ofMillis(20 << random.nextInt(4)));
            case SLOW -> handler.take(Duration.ofMillis(random.nextInt(600, 1_500)));
            case STUCK -> handler.hang();
            case DEADLY -> handler.killProcess();
        }
        int pranks = vice == Vice.BUSY ? 40 : 5;
        // All send, since an action can be given up on.
        int each = Math.max(2, pranks / clients.size());
        clients.stream()
                .filter(TestClient::isRunning)
                .forEach(
                        client -> client.send(new Tease(imp.name() + client.id().name(), imp, each, later)));
        return imp;
    }
}
