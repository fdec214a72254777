package dev.seamline.server;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.client.SeamlineClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A game whose handlers misbehave, also as a program in which everybody plays under the worst of names. */
final class FaultyHandlersGame {
    /** HTML, SQL, every kind of line break, a forged log line, terminal escapes and a turn of the writing. */
    static final String NAME = "<img src=x onerror=alert(1)>'; DROP TABLE entity;--\"\\\r\n"
            + "2030-01-01T00:00:00.000Z ERROR forged\u2028\u0085\u001b[2J\u009b31m\u202e{}%n";

    /** Past a threshold of 5 ms, even while the process warms up. */
    static final int SLOW_MS = 60;

    record Hero() {}

    record Looks() {}

    record Dummy() {}

    record Bout(boolean over) {}

    record Step() {}

    record Letter() {}

    record Alarm() {}

    record Punch() {}

    record Trip() {}

    record Stir() {}

    record Swing() {}

    record Rest() {}

    record Jump(double x, double y) {}

    record Blame() {}

    record Stray() {}

    record Parse(String text) {}

    record Quote(String text) {}

    record Dial(String url) {}

    private final Set<String> tripped = ConcurrentHashMap.newKeySet();

    /** Each handler is slow and throws, the first time that it runs. The review always does. */
    Game game() {
        return Game.define("mischief", rules -> {
            rules.world(400, 400).cellSize(25).viewRadius(15);
            rules.logoutDelay(Duration.ofSeconds(1));
            rules.player(Hero.class, id -> new Hero())
                    .onSpawn(hero -> once("spawn"))
                    .allowLoginIf(
                            hero -> {
                                once("login");
                                return true;
                            },
                            "")
                    .onCommand(Trip.class, (hero, trip) -> once("command"))
                    .onAsk(Letter.class, (hero, letter) -> {
                        once("ask");
                        hero.reply(letter);
                    })
                    .onReply(Letter.class, (hero, letter) -> once("reply"))
                    .onConnect(hero -> once("connect"))
                    .onDisconnect(hero -> once("disconnect"))
                    .onTick(hero -> once("tick"))
                    .view(hero -> {
                        once("view");
                        return new Looks();
                    })
                    .onInput(Step.class, (hero, step) -> once("input"))
                    .onAction(Trip.class, (hero, trip) -> once("action"))
                    .onMessage(Letter.class, (hero, letter) -> once("message"))
                    .onReturned(Letter.class, (hero, letter, delivery) -> once("return"))
                    .onTimer(Alarm.class, (hero, alarm) -> once("timer"))
                    .onTimer(Stir.class, (hero, stir) -> {
                        hero.ask(hero.id(), new Letter());
                        hero.ask(hero.id(), new Letter());
                    })
                    .onAction(Stir.class, (hero, stir) -> {
                        hero.send(hero.id(), new Letter());
                        hero.after(Duration.ZERO, new Stir());
                        hero.after(Duration.ZERO, new Alarm());
                        hero.spawnEphemeral(new Dummy(), hero.position());
                        hero.spawn(new Bout(true));
                        hero.spawn(new Bout(false));
                    })
                    .onAction(
                            Swing.class,
                            (hero, swing) -> hero.attack(new Punch()).area(hero.position(), 5))
                    .onAction(Rest.class, (hero, rest) -> hero.publish(rest))
                    .onAction(Jump.class, (hero, jump) -> hero.moveTo(Position.of(jump.x(), jump.y())))
                    .onAction(Blame.class, (hero, blame) -> {
                        throw new IllegalStateException(
                                "Outer " + hero.id(), new IllegalArgumentException("Inner " + hero.id()));
                    })
                    .onAction(
                            Stray.class,
                            (hero, stray) -> new Thread(() -> {
                                        throw new IllegalStateException(NAME);
                                    })
                                    .start())
                    .onAction(Parse.class, (hero, parse) -> hero.wallet().grant("gold", Long.parseLong(parse.text())))
                    .onAction(Quote.class, (hero, quote) -> {
                        throw new IllegalStateException("Cannot do " + quote + " now");
                    })
                    .onAction(Dial.class, (hero, dial) -> {
                        throw new IllegalStateException("Cannot reach " + dial.url());
                    });
            rules.ephemeral(Dummy.class, 5).onHit(Punch.class, (dummy, punch, delivery) -> once("hit"));
            rules.match(Bout.class)
                    .onSpawn(bout -> {
                        if (bout.state().over()) {
                            bout.finish(List.of());
                        }
                    })
                    .onReview((bout, played) -> trip())
                    .onShutdown(bout -> once("shutdown"));
        });
    }

    /** Its cell's tick throws too, which shows that the cell lives. */
    static Game withBrokenHooks() {
        return Game.define("mischief", rules -> {
            rules.world(10, 10).cellSize(10);
            rules.player(Hero.class, id -> new Hero());
            rules.cells(Dummy.class, id -> new Dummy()).onTick(cell -> trip()).onEphemeralsLost(cell -> trip());
            rules.onFirstStart(world -> trip());
        });
    }

    /** Takes a player of a new server with two nodes to the other one. */
    static void cross(SeamlineClient player) {
        long from = TestServers.soon().until(() -> TestServers.node(player), node -> node != 0);
        TestServers.get(player.act(new Jump(from == 1 ? 399 : 1, 200)));
        TestServers.soon().until(() -> TestServers.node(player) != from);
    }

    private void once(String handler) {
        if (tripped.add(handler)) {
            trip();
        }
    }

    private static void trip() {
        long untilNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SLOW_MS);
        while (System.nanoTime() - untilNs < 0) {
            LockSupport.parkNanos(untilNs - System.nanoTime());
        }
        throw new IllegalStateException("a bug in the game");
    }

    public static void main(String[] args) {
        Seamline.server(new FaultyHandlersGame().game())
                .authenticator(token -> Optional.of(token.equals("bystander") ? token : NAME))
                .run(args);
    }
}
