package dev.seamline.verify.trial;

import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.core.backend.Order;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.sim.SimObserver;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** The trial's game: its world and its player. */
public final class TrialGame {
    static final String COIN = "coin";
    /** Rewards of this are so large that two do not fit in a wallet. */
    static final String GEM = "gem";

    static final double CELL_SIZE = 20;
    static final double VIEW_RADIUS = 25;
    static final Duration TICK = Duration.ofMillis(50);
    static final double SPEED = 12;
    static final String CAVE = "cave";

    private static final String ONLINE = "online";

    private static final int EDIT_STEPS = 16;
    private static final int SPOILT_STEPS = 37;

    /** The player's state: the last input and the last in-sequence action that it took, and its journal. */
    record Hero(long session, long step, long run, long line, Journal journal) {}

    record Alarm(String tag) {}

    /** What {@link TrialMessages.Spoil} throws. */
    public static final class Spoilt extends RuntimeException {
        private static final long serialVersionUID = 1;

        Spoilt() {
            super("on purpose", null, false, false);
        }
    }

    private TrialGame() {}

    /** Whether the trial brings a failure about on purpose: it throws, and it runs into limits. */
    public static boolean isMeant(SimObserver.Failure failure) {
        return failure.cause() instanceof Spoilt || failure.limit() != null;
    }

    /** The side of the square world for this many players. */
    static double side(int players) {
        return CELL_SIZE * Math.ceil(Math.sqrt(players) * 1.2 + 0.5);
    }

    public static Game of(int players) {
        return of(players, false);
    }

    /** The same game with more rules, and another tick, since a longer one costs fewer snapshots and ghosts. */
    public static Game of(int players, Duration tick, BiConsumer<Rules, PlayerRules<?>> more) {
        return of(players, false, tick, more);
    }

    /** {@code older} makes a build that lacks one kind of entity, and has the first version of some records. */
    static Game of(int players, boolean older) {
        return of(players, older, TICK, (rules, hero) -> {});
    }

    private static Game of(int players, boolean older, Duration tick, BiConsumer<Rules, PlayerRules<?>> more) {
        double side = side(players);
        return Game.define("trial", rules -> {
            rules.tick(tick)
                    .world(side, side)
                    .cellSize(CELL_SIZE)
                    .bufferWidth(2)
                    .viewRadius(VIEW_RADIUS)
                    .minimumStay(Duration.ofMillis(200))
                    .space(CAVE, CELL_SIZE, CELL_SIZE, JumpRules.WALL);
            PlayerRules<Hero> hero = rules.player(
                            Hero.class, id -> new Hero(0, 0, 0, 0, Journal.first(new SplittableRandom(id.hashCode()))))
                    .startAt(id -> Position.of(Math.floorMod(id.hashCode() * 37, (int) side), side / 2))
                    .onInput(TrialMessages.Step.class, TrialGame::step);
            defineActions(hero);
            defineArrivals(hero);
            EntityKinds.define(rules);
            CombatRules.define(rules, hero);
            JumpRules.define(rules);
            Sleepers.define(rules, hero, side);
            EconomyRules.define(rules, hero);
            FailingHandlers.define(rules, hero);
            Imps.define(rules, hero);
            AskRules.define(rules, hero);
            CharacterRules.define(rules, hero);
            ItemRules.define(rules, hero);
            CommandRules.define(rules, hero);
            Outcasts.define(hero);
            Cloaks.define(rules, hero);
            Buffs.define(hero);
            Tariffs.define(rules, hero);
            more.accept(rules, hero);
            if (older) {
                ChangingRecords.defineFirst(rules, hero);
            } else {
                ChangingRecords.defineSecond(rules, hero);
                EntityKinds.defineRelics(rules);
                hero.onAction(TrialMessages.Forge.class, marked(EntityKinds::forge));
            }
        });
    }

    /** Whether the handler of this input undoes itself, so that it looks like one that never came. */
    static boolean isSpoilt(long input) {
        return input % SPOILT_STEPS == 0;
    }

    private static void step(Player<Hero> hero, TrialMessages.Step step) {
        Hero was = hero.state();
        if (step.session() >= was.session()) {
            long expected = step.session() == was.session() ? was.step() + 1 : 1;
            Marks.wrongIf(
                    step.sequence() < expected,
                    hero,
                    Promise.P3,
                    () -> "input " + step.sequence() + " was applied after input " + was.step());
            if (step.sequence() > expected + (isSpoilt(expected) ? 1 : 0)) {
                Marks.leave(hero, Kind.GAP, expected + " " + (step.sequence() - 1));
            }
            hero.set(new Hero(step.session(), step.sequence(), was.run(), was.line(), was.journal()));
        }
        if (isSpoilt(step.sequence())) {
            CharacterRules.edit(hero);
            (step.sequence() % 2 == 0 ? CharacterRules.Ending.THROW : CharacterRules.Ending.REJECT).end(hero);
        } else if (step.sequence() % EDIT_STEPS == 0) {
            CharacterRules.edit(hero);
        }
        Position from = hero.position();
        hero.move(step.dx(), step.dy(), SPEED);
        JumpRules.checkWall(hero, from);
        if (step.sequence() % 100 == 0) {
            // A crash has the client send this input again, and its arrow must still hit only once.
            CombatRules.loose(
                    hero,
                    new TrialMessages.Loose(
                            hero.id() + " " + step.session() + " " + step.sequence(), step.dx(), step.dy()));
        }
    }

    private static void defineActions(PlayerRules<Hero> rules) {
        rules.onAction(
                        TrialMessages.Earn.class,
                        marked((hero, earn) -> hero.wallet().grant(COIN, earn.coins())))
                .onAction(
                        TrialMessages.Spend.class,
                        marked((hero, spend) -> hero.wallet().spend(spend.asset(), spend.amount())))
                .onAction(TrialMessages.Spoil.class, marked(TrialGame::spoil))
                .onAction(TrialMessages.Send.class, marked(EntityKinds::send))
                .onAction(TrialMessages.Wait.class, marked(TrialGame::setAlarm))
                .onAction(
                        TrialMessages.Adopt.class, marked((hero, adopt) -> hero.spawnAttached(new EntityKinds.Pet(0))))
                .onAction(TrialMessages.Drop.class, marked(EntityKinds::drop))
                .onAction(TrialMessages.Leap.class, marked((hero, leap) -> hero.moveTo(leap.to())))
                .onAction(JumpRules.Blink.class, marked(JumpRules::blink))
                .onAction(JumpRules.Conjure.class, marked(JumpRules::conjure))
                .onAction(JumpRules.Quake.class, marked(JumpRules::quake))
                .onAction(TrialMessages.Shoot.class, marked(CombatRules::shoot))
                .onAction(TrialMessages.Smith.class, marked(EconomyRules::smith))
                .onAction(TrialMessages.Swing.class, marked(CombatRules::swing))
                .onAction(TrialMessages.Loose.class, marked(CombatRules::loose))
                .onAction(
                        TrialMessages.Shout.class,
                        marked((hero, shout) -> IntStream.range(0, shout.times())
                                .forEach(i -> notice(hero, shout.tag() + '.' + i, ""))));
        rules.action(TrialMessages.Claim.class)
                .oncePer((hero, claim) -> claim.key())
                .run(marked((hero, claim) -> {
                    Marks.leave(hero, Kind.KEY, claim.key());
                    hero.wallet().grant(COIN, 3);
                }));
        rules.action(TrialMessages.Line.class).inSequence().run(marked((hero, line) -> {
            Hero was = hero.state();
            Marks.wrongIf(
                    line.run() == was.run() && line.number() <= was.line(),
                    hero,
                    Promise.P1,
                    () -> "in-sequence action " + line.number() + " ran after " + was.line());
            hero.set(new Hero(was.session(), was.step(), line.run(), line.number(), was.journal()));
        }));
        rules.action(TrialMessages.Guarded.class)
                .guardedByRevision()
                .run(marked((hero, guarded) -> Marks.wrongIf(
                        hero.wallet().balance(COIN) != guarded.coins(),
                        hero,
                        Promise.P1,
                        () -> "a guarded action ran though the wallet had changed")));
        rules.action(TrialMessages.Even.class)
                .allowIf((hero, even) -> hero.wallet().balance(COIN) % 2 == 0, "The coins are odd.")
                .run(marked((hero, even) -> hero.wallet().grant(COIN, 1)));
    }

    private static void defineArrivals(PlayerRules<Hero> rules) {
        EntityKinds.takeParcels(rules, (hero, parcel, delivery) -> notice(hero, parcel.tag(), ""))
                .onReturned(
                        EntityKinds.Parcel.class,
                        (hero, parcel, delivery) -> Marks.leave(hero, Kind.PAID, parcel.tag()))
                .onMessage(MatchSettled.class, (hero, settled) -> {
                    if (!settled.match().kind().equals(Order.OUTSIDE_MATCH)) {
                        Marks.leave(hero, Kind.PAID, EntityKinds.rewardTag(settled.match(), hero.id()));
                    }
                    Marks.leave(hero, Kind.EVENT, settled.match());
                })
                .onConnect(hero -> hook(hero, true))
                .onDisconnect(hero -> hook(hero, false))
                .onTimer(Alarm.class, (hero, alarm) -> {
                    Marks.leave(hero, Kind.PAID, alarm.tag());
                    hero.wallet().grant(COIN, 1);
                });
    }

    private static void hook(Player<Hero> hero, boolean connecting) {
        if (hero.id().equals(ItemRules.HOARDER)) {
            return;
        }
        boolean online = hero.wallet().balance(ONLINE) > 0;
        Marks.wrongIf(
                online == connecting, hero, Promise.P1, () -> "its connect and disconnect hooks did not take turns");
        if (online) {
            hero.wallet().spend(ONLINE, 1);
        } else {
            hero.wallet().grant(ONLINE, 1);
        }
    }

    /** The mark comes first, so a handler that then says no must take it back. */
    static <A extends Record> BiConsumer<Player<Hero>, A> marked(BiConsumer<Player<Hero>, A> handler) {
        return (hero, action) -> {
            long number = hero.random().nextLong(1L << 40);
            Marks.leave(hero, Kind.DID, number);
            hero.reply(new TrialMessages.Done(number));
            handler.accept(hero, action);
        };
    }

    private static void setAlarm(Player<Hero> hero, TrialMessages.Wait wait) {
        String tag = "timer " + wait.tag();
        Marks.leave(hero, Kind.OWED, tag);
        hero.after(Duration.ofMillis(wait.delayMs()), new Alarm(tag));
    }

    static void notice(Player<Hero> hero, String tag, String text) {
        Marks.leave(hero, Kind.EVENT, tag);
        hero.emit(new TrialMessages.Notice(tag, text));
    }

    /** Each of these would show in the check if it outlived the handler. */
    private static void spoil(Player<Hero> hero, TrialMessages.Spoil spoil) {
        hero.set(new Hero(Long.MAX_VALUE, 0, 0, 0, hero.state().journal()));
        hero.state().journal().log().clear();
        hero.wallet().grant(COIN, 1);
        hero.emit(new TrialMessages.Notice(spoil.tag(), ""));
        hero.send(hero.id(), new EntityKinds.Parcel(spoil.tag(), false), Goods.of(COIN, 1));
        hero.after(Duration.ZERO, new Alarm(spoil.tag()));
        if (spoil.byThrowing()) {
            throw new Spoilt();
        }
        hero.reject("Spoilt on purpose.");
    }
}
