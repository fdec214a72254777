package dev.seamline.server;

import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.server.base.time.Monotonic;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** A game whose handlers and logins are slow, so that little is too much for it. Also a program. */
final class Quarry {
    static final int DIG_MS = 20;
    static final int STORM_LOGIN_MS = 500;

    record Miner() {}

    record Dig(String note) {}

    /** As a dig, but with a key, so that it runs after a read of the store. */
    record Claim(String key) {}

    private Quarry() {}

    static Game game(int digMs) {
        return Game.define(
                "quarry",
                rules -> rules.player(Miner.class, id -> new Miner())
                        .onAction(Dig.class, (miner, dig) -> work(miner, digMs))
                        .action(Claim.class)
                        .oncePer((miner, claim) -> claim.key())
                        .run((miner, claim) -> work(miner, digMs)));
    }

    private static void work(Player<Miner> miner, int ms) {
        takeTime(ms);
        miner.wallet().grant("stone", 1);
    }

    private static void takeTime(int ms) {
        for (long untilMs = Monotonic.nowMs() + ms; Monotonic.nowMs() < untilMs; ) {
            LockSupport.parkNanos(Monotonic.nanosUntil(untilMs));
        }
    }

    public static void main(String[] args) {
        Seamline.server(game(DIG_MS))
                .authenticator(token -> {
                    takeTime(token.startsWith("storm") ? STORM_LOGIN_MS : 0);
                    return Optional.of(token);
                })
                .run(args);
    }
}
