package dev.seamline.cli.chaos;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.api.spec.Trigger;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * The handlers that harm their servers. A player hands tokens to the {@link Brute} of its own name, and gets one back for
 * each {@link Chore} that is done or returned. So work that is lost or done twice shows in its wallet.
 *
 * <p>A chore does harm while a folder has a file of its entity's name, and adds a byte to it each time. To delete the
 * file mends the handler in all servers at once.
 */
record HostileRules(Path folder) {
    static final String TOKEN = "token";
    static final int HALT_STATUS = 86;

    /** An action that gives a brute chores, as messages or as timers. For timers, it is passed on as a message. */
    record Provoke(Fault fault, Trigger trigger, int chores) {}

    /** The hostile message or timer of a brute. As an action, it harms its own player's node and earns its token. */
    record Chore(Fault fault) {}

    record Brute() {}

    void define(Rules rules, PlayerRules<?> players) {
        players.onAction(Provoke.class, HostileRules::provoke).onAction(Chore.class, (player, chore) -> {
            harm(player, chore.fault());
            player.wallet().grant(TOKEN, 1);
        });
        rules.named(Brute.class, id -> new Brute())
                .onMessage(Provoke.class, (brute, provoke) -> {
                    for (int i = 0; i < provoke.chores(); i++) {
                        brute.after(Duration.ZERO, new Chore(provoke.fault()));
                    }
                })
                .onMessage(Chore.class, this::work)
                .onTimer(Chore.class, this::work);
    }

    private static void provoke(Entity<?> player, Provoke provoke) {
        EntityId brute = player.named(Brute.class, player.id().name());
        player.wallet().grant(TOKEN, provoke.chores());
        if (provoke.trigger() == Trigger.TIMER) {
            player.send(brute, provoke, Goods.of(TOKEN, provoke.chores()));
            return;
        }
        for (int i = 0; i < provoke.chores(); i++) {
            player.send(brute, new Chore(provoke.fault()), Goods.of(TOKEN, 1));
        }
    }

    /** The token is sent first, so a run that is given up must take it back. */
    private void work(Entity<Brute> brute, Chore chore) {
        brute.award(EntityId.player(brute.id().name()), Goods.of(TOKEN, 1));
        harm(brute, chore.fault());
    }

    private void harm(Entity<?> entity, Fault fault) {
        Path file = folder.resolve(entity.id().name());
        try {
            Files.write(file, new byte[1], StandardOpenOption.APPEND);
        } catch (NoSuchFileException mended) {
            return;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        switch (fault) {
            case LOOP -> loop(entity, file);
            case BLOCK -> {
                while (true) {
                    LockSupport.park();
                    // An interrupt would make each later park return at once.
                    var unused = Thread.interrupted();
                }
            }
            case SLOW -> FaultInjector.sleep(Duration.ofMillis(800));
            case LONG_INBOX -> FaultInjector.sleep(Duration.ofMillis(20));
            case MANY_TIMERS -> FaultInjector.sleep(Duration.ofMillis(3));
            case OUT_OF_MEMORY -> entity.wallet().grant(TOKEN, new long[Integer.MAX_VALUE / 2].length);
            case HALT -> Runtime.getRuntime().halt(HALT_STATUS);
            default -> throw new IllegalArgumentException(fault + " is no handler's fault.");
        }
    }

    /** Most loops end at a call of the entity, once their node is given up. The rest go on when they are mended. */
    private static void loop(Entity<?> entity, Path file) {
        boolean callsEntity = entity.random().nextInt(4) > 0;
        while (Files.exists(file)) {
            if (callsEntity) {
                entity.wallet().balance(TOKEN);
            }
        }
    }
}
