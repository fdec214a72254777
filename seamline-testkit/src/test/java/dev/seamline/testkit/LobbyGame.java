package dev.seamline.testkit;

import static dev.seamline.testkit.Market.COIN;
import static dev.seamline.testkit.Market.FEE;

import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.api.Standing;
import dev.seamline.api.Terrain;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A game of trades, queues and matches of 30 s, for tests of players who come and go. */
final class LobbyGame {
    static final Duration MATCH_TIME = Duration.ofSeconds(30);
    static final Duration READY_TIME = Duration.ofSeconds(20);

    /** A little more than the default logout delay. */
    static final Duration LOGOUT = Duration.ofSeconds(11);

    static final Game PLAIN = with((rules, members) -> {});

    record Member(boolean banned) {}

    record Ban() {}

    /** Starts a match of the game's own, with no queue. */
    record Practise() {}

    record Contest() {}

    private LobbyGame() {}

    static Game with(BiConsumer<Rules, PlayerRules<Member>> more) {
        return of(List.of(mode("duo", 2), mode("trio", 3)), more);
    }

    static Queues.Mode mode(String name, int size) {
        return new Queues.Mode(name, size, FEE, READY_TIME, parties -> new Contest());
    }

    /** {@code more} runs before trades and queues are defined. */
    static Game of(List<Queues.Mode> modes, BiConsumer<Rules, PlayerRules<Member>> more) {
        return Game.define("lobby", rules -> {
            rules.world(60, 60).cellSize(20).viewRadius(25);
            rules.record(Market.Sword.class);
            PlayerRules<Member> members = rules.player(Member.class, id -> new Member(false))
                    .onAction(Market.Earn.class, (me, earn) -> me.wallet().grant(earn.asset(), earn.amount()))
                    .onAction(Market.Leap.class, (me, leap) -> me.moveTo(leap.to()))
                    .onAction(
                            Market.Forge.class,
                            (me, forge) ->
                                    me.reply(new Market.Forged(me.wallet().mint(new Market.Sword(forge.name(), 0)))))
                    .onAction(Ban.class, (me, ban) -> me.set(new Member(true)))
                    .onAction(
                            Practise.class,
                            (me, practise) -> me.spawnMatch(new Contest(), Map.of(me.id(), Goods.NONE)));
            more.accept(rules, members);
            Trades.define(rules, members, Duration.ofMinutes(5));
            Queues.define(rules, members, modes.toArray(Queues.Mode[]::new));
            defineContests(rules);
        });
    }

    static void defineContests(Rules rules) {
        rules.match(Contest.class)
                .space(30, 30, Terrain.OPEN)
                .onSpawn(contest -> contest.players().forEach(player -> contest.admit(player, contest.at(5, 5))))
                .onTick(contest -> {
                    if (contest.elapsedTicks() >= MATCH_TIME.toMillis() / 50) {
                        contest.finish(contest.players().stream()
                                .map(player -> contest.leavers().contains(player)
                                        ? new Standing(player, "left", 0, Goods.NONE)
                                        : new Standing(player, "stayed", 1, Goods.of("cup", 1)))
                                .toList());
                    }
                });
    }

    /** Players with ten coins each, spread over the nodes. */
    static List<TestClient> members(Simulation sim, String... names) {
        return IntStream.range(0, names.length)
                .mapToObj(i -> Market.trader(sim, names[i], i % 3))
                .toList();
    }

    static List<Long> coins(Simulation sim, TestClient... players) {
        sim.skip(Duration.ofMillis(300));
        return Stream.of(players)
                .map(each -> sim.stored().balance(each.id(), COIN))
                .toList();
    }
}
