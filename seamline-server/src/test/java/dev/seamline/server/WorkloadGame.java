package dev.seamline.server;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Position;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A game and its players, who keep earning, giving, trading, walking and crossing borders. */
final class WorkloadGame {
    static final double SIDE = 200;

    record Hero(long earned) {}

    record Walk(double dx) {}

    record Jump(double x) {}

    /** Its answer and its event repeat it, so that one action's cannot pass for another's. */
    record Earn(long nonce) {}

    record Give(EntityId to) {}

    private WorkloadGame() {}

    static ServerBuilder server(String db) {
        return Seamline.server(game()).db(db).port(0).nodes(2).authenticator(Optional::of);
    }

    private static Game game() {
        return Game.define("fair", rules -> {
            rules.world(SIDE, SIDE).cellSize(50).viewRadius(10).minimumStay(Duration.ZERO);
            PlayerRules<Hero> heroes = rules.player(Hero.class, id -> new Hero(0))
                    .onInput(Walk.class, (hero, walk) -> hero.move(walk.dx(), 0, 1))
                    .onAction(Jump.class, (hero, jump) -> hero.moveTo(Position.of(jump.x(), jump.x())))
                    .onAction(Give.class, (hero, give) -> hero.give(give.to(), Goods.of("gold", 1)))
                    .onAction(Earn.class, (hero, earn) -> {
                        hero.wallet().grant("gold", 3);
                        hero.set(new Hero(hero.state().earned() + 1));
                        hero.emit(earn);
                        hero.reply(earn);
                    });
            Trades.define(rules, heroes, Duration.ofMinutes(1));
        });
    }

    /** One player. It makes its next round of actions once the last has its answers, until it rests. */
    static final class Trader {
        private static final int STEPS_PER_ROUND = 16;

        final EntityId id;
        final SeamlineClient client;
        private final AtomicLong earned = new AtomicLong();
        final AtomicLong tradesDone = new AtomicLong();
        final AtomicLong lastNonceHeard = new AtomicLong();
        final List<Object> surprises = new CopyOnWriteArrayList<>();

        private final EntityId partner;
        private final AtomicLong nonces = new AtomicLong();
        private final CompletableFuture<Void> resting = new CompletableFuture<>();
        private volatile boolean tired;

        Trader(TestServers rig, URI server, String name, String partnerName) {
            id = EntityId.player(name);
            partner = EntityId.player(partnerName);
            client = rig.connect(SeamlineClient.builder(server, name)
                    .options(options -> options.withChecking(ClientOptions.Checking.RESEND))
                    .onEvent(Earn.class, earn -> lastNonceHeard.set(earn.nonce()))
                    .onEvent(Trades.TradeUpdate.class, this::haggle));
        }

        Trader start() {
            round();
            return this;
        }

        private void round() {
            for (int i = 0; i < STEPS_PER_ROUND; i++) {
                client.input(new Walk(i % 2 == 0 ? 1 : -1));
            }
            long number = nonces.get();
            double corner = number % 8 < 4 ? 1 : SIDE - 1;
            CompletableFuture.allOf(
                            earn(),
                            client.act(new Give(partner)),
                            client.act(number % 4 == 0 ? new Trades.OpenTrade(partner) : new Jump(corner)))
                    .whenComplete((done, failure) -> {
                        if (failure != null) {
                            surprises.add(failure);
                        }
                        if (tired || failure != null) {
                            resting.complete(null);
                        } else {
                            client.eventLoop().schedule(this::round, 20, TimeUnit.MILLISECONDS);
                        }
                    });
        }

        /** The future has the action's nonce. */
        CompletableFuture<Long> earn() {
            Earn earn = new Earn(nonces.incrementAndGet());
            return client.act(earn).thenApply(result -> {
                if (result.applied() && result.result(Earn.class).equals(earn)) {
                    earned.incrementAndGet();
                } else {
                    surprises.add(result.outcome());
                }
                return earn.nonce();
            });
        }

        /** The one who opened the trade offers a coin, and both agree. */
        private void haggle(Trades.TradeUpdate update) {
            boolean opener = update.sides().get(0).player().equals(id);
            if (update.stage() == Trades.Stage.DONE) {
                tradesDone.incrementAndGet();
            } else if (update.number() == 1 && opener) {
                client.act(new Trades.OfferTrade(update.trade(), Goods.of("gold", 1)));
            } else if (update.number() == 2) {
                client.act(new Trades.ConfirmTrade(update.trade(), update.revision()));
            }
        }

        /** Read on the client's own thread, so that it counts every answer that has arrived. */
        long earnedSoFar() {
            return TestServers.get(CompletableFuture.supplyAsync(earned::get, client.eventLoop()));
        }

        long appliedInput() {
            return client.snapshot().map(WorldSnapshot::appliedInput).orElse(0L);
        }

        void rest() {
            tired = true;
            TestServers.get(resting);
        }
    }
}
