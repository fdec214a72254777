package dev.seamline.verify.trial;

import static dev.seamline.verify.trial.TrialGame.COIN;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Position;
import dev.seamline.api.queue.Queues;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one player of the trial does. It listens to that player's client, simulated or real, and its driver
 * passes its moves to the same client. It is thread-safe.
 */
public final class TrialBot implements ClientListener {
    private final EntityId player;
    private final List<EntityId> players;
    private final RandomGenerator random;
    private final double side;
    private final boolean zigzags;
    private final EconomyBot economy;
    private final CharacterSize size;
    private final DigestCheck digests;
    private @Nullable Violation broken;
    private @Nullable PlayerStatus status;
    private @Nullable WorldSnapshot snapshot;
    private EntityId lastMatch = EntityId.of("Duel", "none");
    private long run = 1;
    private long tags;
    private long session;
    private long lastStep;
    private boolean stepped;
    private int dx;
    private int dy;

    public TrialBot(EntityId player, List<EntityId> players, CharacterSize size, long seed) {
        this.size = size;
        digests = new DigestCheck(player, violation -> broken = broken == null ? violation : broken);
        this.player = player;
        this.players = players;
        random = new SplittableRandom(seed);
        side = TrialGame.side(players.size());
        zigzags = random.nextBoolean();
        economy = new EconomyBot(players, random);
    }

    public EntityId player() {
        return player;
    }

    /** The first wrong state or item that its client has shown. */
    synchronized Optional<Violation> broken() {
        return Optional.ofNullable(broken);
    }

    /** The last status that the running client has shown. */
    synchronized @Nullable PlayerStatus status() {
        return status;
    }

    /** The last snapshot that a client has shown. */
    synchronized @Nullable WorldSnapshot snapshot() {
        return snapshot;
    }

    /** The driver has replaced the client with a new one. */
    synchronized void restarted() {
        run++;
        status = null;
        onSessionExpired();
    }

    /** Makes an input, through a function that returns its sequence or 0. */
    public void step(ToLongFunction<Record> input) {
        TrialMessages.Step step = nextStep();
        if (step != null) {
            took(step, input.applyAsLong(step));
        }
    }

    private synchronized TrialMessages.@Nullable Step nextStep() {
        if (random.nextInt(20) == 0) {
            dx = random.nextInt(-1, 2);
            dy = random.nextInt(-1, 2);
        }
        // Some zigzag, so that a node that misses a sample draws another line than their owner.
        int sideways = zigzags && dx != 0 && dy == 0 ? (int) (lastStep % 2) * 2 - 1 : dy;
        return session == 0 || size == CharacterSize.HOARDER
                ? null
                : new TrialMessages.Step(session, lastStep + 1, dx, sideways);
    }

    private synchronized void took(TrialMessages.Step step, long sequence) {
        if (sequence != 0 && step.session() == session) {
            lastStep = sequence;
            stepped = true;
        }
    }

    /** The last input that the running client took in its present session, which must be applied in the end. */
    synchronized TrialMessages.@Nullable Step lastStep() {
        return stepped ? new TrialMessages.Step(session, lastStep, 0, 0) : null;
    }

    /** Makes an action, through a function that takes it and the revision that the player saw. */
    public void act(ObjLongConsumer<Record> act) {
        Record action;
        long revision;
        synchronized (this) {
            action = nextAction();
            revision = status == null ? 0 : status.revision();
        }
        act.accept(action, revision);
    }

    private Record nextAction() {
        String tag = player.name() + '-' + ++tags;
        if (size == CharacterSize.HOARDER) {
            return new ItemRules.Hoard();
        }
        if (size != CharacterSize.SMALL && tags == 1) {
            return new CharacterRules.Grow(0, size == CharacterSize.HUGE, CharacterRules.Ending.KEEP);
        }
        if (random.nextInt(size == CharacterSize.SMALL ? 8 : 3) == 0) {
            return CharacterRules.next(size, tag, players.get(random.nextInt(players.size())), random);
        }
        if (random.nextInt(8) == 0) {
            return random.nextBoolean()
                    ? Buffs.next(tag, random)
                    : Cloaks.next(players.get(random.nextInt(players.size())), random);
        }
        if (random.nextInt(6) == 0) {
            return AskRules.next(tag, player, players, "deal " + tags / 30, random);
        }
        int lifeMs = random.nextInt(4_000);
        Record response = random.nextInt(4) == 0 ? null : economy.respond();
        if (response != null) {
            return response;
        }
        if (snapshot != null && random.nextInt(8) == 0) {
            return JumpRules.next(snapshot, side, random);
        }
        return switch (random.nextInt(36)) {
            case 33, 34, 35 -> ChangingRecords.nextWrite(random);
            case 0, 1, 2 -> new TrialMessages.Earn(random.nextInt(1, 3));
            case 3 -> new TrialMessages.Spend(COIN, 1L << random.nextInt(11));
            case 4 -> new TrialMessages.Spend(TrialGame.GEM, Goods.MAX_AMOUNT / 3);
            case 5 -> new TrialMessages.Spoil(tag, random.nextInt(4) == 0);
            case 6, 7, 8, 9 -> new TrialMessages.Send(tag, receiver(), random.nextInt(3), random.nextInt(5) == 0);
            case 10, 11 -> new TrialMessages.Send(tag, EntityKinds.LOBBY, random.nextInt(2), false);
            case 12 -> new TrialMessages.Wait(tag, lifeMs);
            case 13, 14 -> new TrialMessages.Claim("prize " + (tags / 20 + random.nextInt(2)), random.nextInt(2));
            case 15, 16, 17 -> new TrialMessages.Line(run, tags);
            case 18 -> status == null ? new TrialMessages.Even() : new TrialMessages.Guarded(status.balance(COIN));
            case 19 -> random.nextInt(4) == 0 ? new TrialMessages.Adopt() : new TrialMessages.Even();
            case 20 -> random.nextBoolean() ? new TrialMessages.Drop(lifeMs) : new TrialMessages.Forge(tag, lifeMs);
            case 21 ->
                new TrialMessages.Leap(Position.of(random.nextDouble(side), random.nextDouble(side))
                        .in(random.nextInt(6) == 0 ? TrialGame.CAVE : ""));
            case 23, 24 -> shoot(tag);
            case 27 -> new TrialMessages.Smith();
            case 28, 29, 30, 31 -> economy.start();
            case 25 -> new TrialMessages.Swing(tag);
            case 26 -> new TrialMessages.Loose(tag, random.nextDouble(-9, 9), random.nextDouble(-9, 9));
            case 22 -> new TrialMessages.Shout(tag, random.nextInt(1, 6));
            default -> random.nextBoolean() ? new TrialMessages.Nonsense() : new TrialMessages.Drop(lifeMs);
        };
    }

    private Record shoot(String tag) {
        List<Body> seen = snapshot == null ? List.of() : snapshot.bodies();
        if (seen.isEmpty()) {
            return new TrialMessages.Shoot(tag, 1, 0);
        }
        Body target = seen.get(random.nextInt(seen.size()));
        double x = target.x() - seen.get(0).x();
        double y = target.y() - seen.get(0).y();
        // Close to the target's edge, where two nodes may disagree.
        double angle = Math.atan2(y, x) + Math.atan2(CombatRules.RADIUS * random.nextDouble(0.7, 1), Math.hypot(x, y));
        return new TrialMessages.Shoot(tag, Math.cos(angle), Math.sin(angle));
    }

    private EntityId receiver() {
        List<Body> seen = snapshot == null ? List.of() : snapshot.bodies();
        return switch (random.nextInt(seen.isEmpty() ? 6 : 10)) {
            case 0 -> EntityId.of("Bank", Integer.toString(random.nextInt(2)));
            case 1 -> lastMatch;
            case 2 -> random.nextBoolean() ? EntityId.player("nobody") : EntityId.of("Chest", "missing");
            case 3, 4, 5 -> players.get(random.nextInt(players.size()));
            default -> new EntityId(seen.get(random.nextInt(seen.size())).id());
        };
    }

    @Override
    public synchronized void onConnected(ServerFrame.Welcome welcome) {
        session = welcome.session();
        lastStep = Math.max(lastStep, welcome.storedInput());
    }

    @Override
    public synchronized void onSessionExpired() {
        session = 0;
        lastStep = 0;
        stepped = false;
    }

    @Override
    public synchronized void onStatus(PlayerStatus newest) {
        status = newest;
        digests.state(newest.stateJson(), Promise.P7, "a status");
        newest.changedItems().forEach(id -> digests.item(id, newest.itemData().get(id), "a status"));
    }

    @Override
    public synchronized void onSnapshot(WorldSnapshot newest) {
        snapshot = newest;
        digests.state(newest.view().state(), Promise.P3, "a snapshot");
    }

    @Override
    public synchronized void onEvent(GameEvent event) {
        economy.shown(event, status);
        if (event.is(Queues.MatchStarted.class)) {
            lastMatch = event.as(Queues.MatchStarted.class).match();
        } else if (event.is(MatchSettled.class)
                && event.as(MatchSettled.class).match().kind().equals("Duel")) {
            lastMatch = event.as(MatchSettled.class).match();
        }
    }
}
