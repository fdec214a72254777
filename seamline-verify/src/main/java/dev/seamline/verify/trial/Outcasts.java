package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientClosedException;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.core.backend.Order;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.check.ActionId;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.Scheduler;
import dev.seamline.verify.trial.TrialGame.Hero;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/** A player who is banned and pardoned again and again, while its client acts and comes back whenever it is closed. */
final class Outcasts implements ClientListener {
    private static final String BAN = "ban";
    private static final EntityId PLAYER = EntityId.player("outcast");

    record Banish() {}

    record Pardon() {}

    record Plead() {}

    record Pace(double dx) {}

    private final Simulation simulation;

    /** The actions that the client has given up since it last knew why. */
    private final List<String> givenUp = new ArrayList<>();

    private final Set<String> givenUpAtKicks = new HashSet<>();
    private long givenUpMs;

    private Outcasts(Simulation simulation) {
        this.simulation = simulation;
    }

    static void define(PlayerRules<Hero> heroes) {
        heroes.allowLoginIf(hero -> !isBanned(hero), hero -> hero.id() + " is banned.")
                .onCommand(Banish.class, (hero, banish) -> {
                    hero.wallet().grant(BAN, 1);
                    hero.disconnect(hero.id() + " is banned.");
                })
                .onCommand(Pardon.class, (hero, pardon) -> {
                    if (isBanned(hero)) {
                        hero.wallet().spend(BAN, hero.wallet().balance(BAN));
                    }
                })
                .onConnect(hero -> requireFree(hero, "it logged in"))
                .onAction(Plead.class, TrialGame.marked((hero, plead) -> requireFree(hero, "its action ran")))
                .onInput(Pace.class, (hero, pace) -> {
                    requireFree(hero, "its input ran");
                    hero.move(pace.dx(), 0, TrialGame.SPEED);
                });
    }

    private static boolean isBanned(Player<Hero> hero) {
        return hero.wallet().balance(BAN) > 0;
    }

    private static void requireFree(Player<Hero> hero, String what) {
        Marks.wrongIf(isBanned(hero), hero, Promise.P1, () -> what + " while it was banned");
    }

    /** In one run of two, starts the client and its operator, who go on for this long. */
    @SuppressWarnings("FutureReturnValueIgnored") // The marks show what came of an order.
    static Outcasts start(Simulation simulation, Duration time) {
        Outcasts outcasts = new Outcasts(simulation);
        RandomGenerator random = simulation.random();
        if (random.nextBoolean()) {
            return outcasts;
        }
        Scheduler scheduler = simulation.cluster().scheduler();
        long untilMs = scheduler.nowMs() + time.toMillis();
        TestClient client = simulation.client(PLAYER.name(), outcasts).start();
        scheduler.every(100, () -> {
            if (random.nextInt(12) == 0) {
                Record command = random.nextInt(3) == 0 ? new Banish() : new Pardon();
                simulation.backend().send(Order.command(PLAYER, "k" + scheduler.nowMs(), command));
            }
            client.restartIfClosed();
            if (client.isRunning()) {
                client.input(new Pace(scheduler.nowMs() / 3_000 % 2 == 0 ? 1 : -1));
                if (client.process().machine().unanswered().size() < 4) {
                    client.send(new Plead());
                }
            }
            return scheduler.nowMs() < untilMs;
        });
        return outcasts;
    }

    @Override
    public void onAnswer(PendingAction action, ActionResult result) {
        if (result.outcome() == Outcome.EXPIRED) {
            forgetEarlierInstants();
            givenUp.add(new ActionId(PLAYER, action.session(), action.sequence()).operation());
        }
    }

    @Override
    public void onClosed(ClientClosedException cause) {
        CloseCode code = cause.code().orElse(null);
        if ((code == CloseCode.KICKED || code == CloseCode.LOGIN_REFUSED)
                && !cause.reason().equals(PLAYER + " is banned.")) {
            simulation.report(new Violation(Promise.P7, PLAYER, "it was closed for the reason " + cause.reason()));
        }
        if (code == CloseCode.KICKED) {
            forgetEarlierInstants();
            givenUpAtKicks.addAll(givenUp);
        }
    }

    private void forgetEarlierInstants() {
        if (givenUpMs != simulation.cluster().scheduler().nowMs()) {
            givenUpMs = simulation.cluster().scheduler().nowMs();
            givenUp.clear();
        }
    }

    /** An action that has run gets its answer before the close. */
    void judge() {
        for (Transfer transfer : givenUpAtKicks.isEmpty()
                ? List.<Transfer>of()
                : simulation.stored().ledger()) {
            String operation = transfer.cause().operation();
            if (givenUpAtKicks.contains(operation)) {
                simulation.report(
                        new Violation(Promise.P1, PLAYER, operation + " ran, but a disconnect lost its answer"));
            }
        }
    }
}
