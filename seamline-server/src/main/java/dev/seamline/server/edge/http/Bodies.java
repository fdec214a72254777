package dev.seamline.server.edge.http;

import dev.seamline.api.EntityId;
import dev.seamline.api.EntityId.Names;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.Order;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the bodies of requests. Whatever it returns, the store can keep. */
final class Bodies {
    static final int MAX_BYTES = 256 << 10;
    static final int MAX_PLAYERS = 1_000;
    static final int MAX_ASSETS = 64;

    /** Each is a row of the ledger, and all go in one commit. */
    static final int MAX_REWARDS = 4_096;

    /** The outcome of a player that is listed without one. */
    private static final String PLAYED = "played";

    private Bodies() {}

    static MatchResult result(EntityId match, ApiRequest call) {
        Field body = call.body().only("ruleVersion", "serverBuild", "firstTick", "lastTick", "players");
        long firstTick = body.get("firstTick").whole(0, 0);
        return new MatchResult(
                match,
                body.get("ruleVersion").text(""),
                body.get("serverBuild").text(""),
                firstTick,
                body.get("lastTick").whole(firstTick, firstTick),
                standings(body.get("players"), call));
    }

    static List<Standing> standings(Field players, ApiRequest call) {
        Map<EntityId, Standing> standings = new LinkedHashMap<>();
        int rewards = 0;
        for (Field player : players.elements(MAX_PLAYERS)) {
            Field id = player.only("id", "outcome", "score", "rewards").get("id");
            Standing standing = new Standing(
                    call.player(id.place(), id.text()),
                    player.get("outcome").text(PLAYED),
                    player.get("score").whole(-Goods.MAX_AMOUNT, 0),
                    goods(player.get("rewards"), 0));
            if (standings.put(standing.player(), standing) != null) {
                throw id.wrong("The player " + id.text() + " is listed twice, so give it one entry.");
            }
            rewards += standing.rewards().amounts().size();
        }
        if (rewards > MAX_REWARDS) {
            throw players.wrong("They have " + rewards + " rewards in all, and the most is " + MAX_REWARDS + ".");
        }
        return List.copyOf(standings.values());
    }

    static Order operation(ApiRequest call) {
        EntityId player = call.player();
        String key = call.key();
        Field body = call.body();
        Goods debit = goods(body.only("debit", "credit").get("debit"), 1);
        Goods credit = goods(body.get("credit"), 1);
        if (debit.isEmpty() && credit.isEmpty()) {
            throw body.wrong("It moves nothing, so give it a debit, a credit or both.");
        }
        return Order.operate(player, key, debit, credit);
    }

    /** The entity that a caller knows by its name alone. */
    static EntityId entity(String field, String kind, String name) {
        int most = Names.MAX_CHARS - kind.length() - 1;
        if (name.length() > most) {
            throw Problem.malformed(field, "It has " + name.length() + " characters, and the most is " + most + ".");
        }
        return Problem.checked(field, () -> EntityId.of(kind, name));
    }

    /** An amount of 0, where it is allowed, means the same as leaving its asset out. */
    private static Goods goods(Field field, long least) {
        if (field.isAbsent()) {
            return Goods.NONE;
        }
        if (field.names().size() > MAX_ASSETS) {
            throw field.wrong("It has " + field.names().size() + " assets, and the most is " + MAX_ASSETS + ".");
        }
        Map<String, Long> amounts = new TreeMap<>();
        field.names().forEach(asset -> amounts.put(asset, field.get(asset).whole(least)));
        return Problem.checked(field.place(), () -> {
            amounts.keySet().forEach(asset -> Goods.of(asset, 1).requireNoItems());
            return Goods.withoutZeros(amounts);
        });
    }
}
