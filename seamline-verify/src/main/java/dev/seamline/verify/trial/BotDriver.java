package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.client.PendingAction;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.sim.ClientProcess;
import dev.seamline.testkit.sim.Scheduler;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Connects a bot to a simulated client, and keeps it moving. */
public final class BotDriver {
    private final Simulation simulation;
    private final Scheduler scheduler;
    private final RandomGenerator random;
    private final TrialBot bot;
    private final TestClient client;

    private boolean playing = true;

    /** The client is not started yet. */
    public BotDriver(Simulation simulation, EntityId player, List<EntityId> players) {
        this(simulation, player, players, CharacterSize.SMALL);
    }

    BotDriver(Simulation simulation, EntityId player, List<EntityId> players, CharacterSize size) {
        this.simulation = simulation;
        scheduler = simulation.cluster().scheduler();
        random = new SplittableRandom(simulation.cluster().nextSeed());
        bot = new TrialBot(player, players, size, random.nextLong());
        client = simulation.client(player.name(), bot).onStart(bot::restarted);
    }

    TrialBot bot() {
        return bot;
    }

    public TestClient client() {
        return client;
    }

    /** Sends an input at a steady rate. */
    public BotDriver stepEvery(int periodMs) {
        scheduler.after(random.nextInt(periodMs), () -> every(periodMs, () -> bot.step(client::input)));
        return this;
    }

    /** Makes from one to {@code burst} actions at a steady rate. */
    public BotDriver actEvery(int periodMs, int burst) {
        boolean aims = random.nextBoolean();
        scheduler.after(
                random.nextInt(periodMs),
                () -> every(periodMs, () -> {
                    if (aims) {
                        JumpRules.checkDrawn(client.show()).forEach(simulation::report);
                    }
                    for (int i = random.nextInt(burst); i >= 0; i--) {
                        bot.act((action, revision) -> client.process().call(machine -> machine.act(action, revision)));
                    }
                }));
        return this;
    }

    /** Now and then does what only a careless player or a broken client would. */
    BotDriver misbehaveEvery(int periodMs) {
        every(periodMs, () -> {
            switch (random.nextInt(12)) {
                case 0 -> leave();
                case 1, 2 -> client.process().machine().unanswered().forEach(PendingAction::lookup);
                case 3, 4, 5 -> reuseId();
                default -> {}
            }
        });
        return this;
    }

    private void leave() {
        client.crash();
        if (random.nextBoolean()) {
            client.forget();
        }
        scheduler.after(random.nextInt(50 << random.nextInt(9)), client::start);
    }

    /** Sends another payload under the ID of an action that has just been answered. */
    @SuppressWarnings("FutureReturnValueIgnored") // Sending throws nothing.
    private void reuseId() {
        ClientProcess current = client.process();
        current.machine().unanswered().stream()
                .findFirst()
                .ifPresent(action -> action.future().whenComplete((result, closed) -> {
                    if (result != null && result.outcome() != Outcome.EXPIRED) {
                        current.send(new ClientFrame.Act(
                                action.sequence(), 1, 0, 0, Aim.NONE, new Payload("Earn", "{\"coins\":7}")));
                    }
                }));
    }

    /** Makes no more moves, and brings the client back if it has left. */
    public void stop() {
        playing = false;
        client.start();
    }

    private void every(int periodMs, Runnable move) {
        scheduler.every(periodMs, () -> {
            client.restartIfClosed();
            if (playing && client.isRunning()) {
                move.run();
            }
            return true;
        });
    }
}
