package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.GameEvent;
import dev.seamline.core.backend.OperationResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.check.History;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Judges the trial's trades, entry fees and backend orders, from the ledger and from what each side was told. */
public final class EconomyCheck implements RowVisitor {
    private record Share(EntityId escrow, EntityId player) {}

    private final List<Violation> broken = new ArrayList<>();
    private final Map<EntityId, MatchResult> results = new HashMap<>();
    /** What each player has got from each trade and each bout, less what it has sent there. */
    private final Map<Share, Map<String, Long>> gains = new LinkedHashMap<>();

    private final Map<String, Map<String, Long>> byOrder = new HashMap<>();
    private final Set<String> mintedItems = new HashSet<>();

    private EconomyCheck() {}

    /** Call it once everything has resolved. */
    public static List<Violation> of(Store store, History history, BackendBot backend) {
        EconomyCheck check = new EconomyCheck();
        store.scan(check);
        check.checkTrades(history);
        check.checkFees();
        Map<String, BackendBot.Answered> firsts = new HashMap<>();
        backend.answers().forEach(answer -> check.checkOrder(answer, firsts));
        check.broken.addAll(CommandCheck.of(store, backend.answers()));
        return check.broken;
    }

    @Override
    public void result(ResultRow row) {
        results.put(row.match(), Json.LENIENT.readValue(row.json(), MatchResult.class));
    }

    @Override
    public void transfer(Transfer transfer) {
        EntityId from = transfer.from();
        EntityId to = transfer.to();
        String asset = transfer.asset();
        if (from == null && Goods.isItem(asset) && !mintedItems.add(asset)) {
            report(Promise.P5, to, asset + " was made twice");
        }
        if (transfer.cause().operation().startsWith("api:player/")) {
            add(
                    byOrder.computeIfAbsent(transfer.cause().operation(), any -> new TreeMap<>()),
                    asset,
                    to == null ? -transfer.amount() : transfer.amount());
        }
        // A parcel that a bout turns away is no refund.
        if (from != null && to != null && !transfer.cause().rule().equals("Parcel")) {
            gain(from, to, asset, transfer.amount());
            if (to.kind().equals("Trade")) {
                gain(to, from, asset, -transfer.amount());
            }
        }
    }

    private void gain(EntityId escrow, EntityId player, String asset, long amount) {
        if (player.kind().equals(EntityId.PLAYER)
                && (escrow.kind().equals("Trade") || escrow.kind().equals("Bout"))) {
            add(gains.computeIfAbsent(new Share(escrow, player), any -> new TreeMap<>()), asset, amount);
        }
    }

    private static void add(Map<String, Long> sums, String asset, long amount) {
        sums.merge(asset, amount, (one, other) -> one + other == 0 ? null : one + other);
    }

    private static Map<String, Long> difference(Goods plus, Goods minus) {
        Map<String, Long> sums = new TreeMap<>(plus.amounts());
        minus.amounts().forEach((asset, amount) -> add(sums, asset, -amount));
        return sums;
    }

    private void checkTrades(History history) {
        for (EntityId player : history.players()) {
            history.events(player).forEach((number, payload) -> {
                GameEvent event = new GameEvent(number, payload);
                if (event.is(Trades.TradeUpdate.class)) {
                    checkTrade(player, event.as(Trades.TradeUpdate.class));
                }
            });
        }
        history.answers().stream()
                .filter(answer -> answer.payload().type().endsWith("Trade")
                        && answer.result().applied())
                .forEach(this::checkAnswer);
    }

    /** An action that was applied has done what it says, and the ledger bears out its result. */
    private void checkAnswer(History.Answered answer) {
        EntityId player = answer.id().player();
        Trades.TradeUpdate update = answer.result().result(Trades.TradeUpdate.class);
        Trades.Side own = update.sides().get(update.sides().get(0).player().equals(player) ? 0 : 1);
        JsonNode action = Json.LENIENT.readTree(answer.payload().json());
        boolean done = switch (answer.payload().type()) {
            case "OfferTrade" ->
                own.offer()
                        .amounts()
                        .equals(Json.LENIENT
                                .treeToValue(action.required("goods"), Goods.class)
                                .amounts());
            case "ConfirmTrade" ->
                own.confirmed()
                        && update.revision() == action.required("revision").asLong();
            case "CancelTrade" -> update.stage() == Trades.Stage.CANCELLED;
            default -> update.stage() == Trades.Stage.OPEN;
        };
        if (!done) {
            report(Promise.P1, player, answer.payload() + " was applied, but led to " + update);
        }
        checkTrade(player, update);
    }

    private void checkTrade(EntityId player, Trades.TradeUpdate update) {
        if (update.stage() == Trades.Stage.CANCELLED
                && !gains.getOrDefault(new Share(update.trade(), player), Map.of())
                        .isEmpty()) {
            report(
                    Promise.P5,
                    update.trade(),
                    "it was cancelled, but " + player + " did not get just its own goods back");
        }
        for (int i = 0; i < 2 && update.stage() == Trades.Stage.DONE; i++) {
            Trades.Side side = update.sides().get(i);
            Map<String, Long> due = difference(update.sides().get(1 - i).offer(), side.offer());
            Map<String, Long> got = gains.getOrDefault(new Share(update.trade(), side.player()), Map.of());
            if (!got.equals(due)) {
                report(Promise.P5, update.trade(), "it ended as " + update + ", but " + side.player() + " got " + got);
            }
        }
    }

    private void checkFees() {
        Map<EntityId, Integer> refunds = new HashMap<>();
        gains.forEach((share, got) ->
                refunds.merge(share.escrow(), got.equals(EconomyRules.FEE.amounts()) ? 1 : 100, Integer::sum));
        results.forEach((match, result) -> {
            if (match.kind().equals("Bout") && refunds.getOrDefault(match, 0) != (result.isVoid() ? 2 : 0)) {
                report(
                        Promise.P6,
                        match,
                        result.isVoid()
                                ? "it was voided, but did not refund each fee once"
                                : "it was settled, and refunded too");
            }
        });
    }

    private void checkOrder(BackendBot.Answered answer, Map<String, BackendBot.Answered> firsts) {
        Order order = answer.order();
        Reply reply = answer.reply();
        if (reply.status() == Reply.Status.NOT_FOUND
                || order.kind() == Order.Kind.RETRY
                || order.kind() == Order.Kind.COMMAND) {
            return;
        }
        if (reply.status() == Reply.Status.DONE && firsts.put(order.operation(), answer) != null) {
            report(Promise.P6, order.entity(), order.operation() + " was told twice that it took effect now");
        }
        if (order.entity().kind().equals(EntityId.PLAYER)) {
            OperationResult told = Json.LENIENT.readValue(reply.json(), OperationResult.class);
            Map<String, Long> due = told.refusal() == null ? difference(told.credit(), told.debit()) : Map.of();
            Map<String, Long> moved = byOrder.getOrDefault(order.operation(), Map.of());
            boolean itsOwn = order.kind() == Order.Kind.REVERSE || told.debit().equals(order.debit());
            if (!moved.equals(due) || itsOwn == (reply.status() == Reply.Status.CONFLICT)) {
                report(Promise.P6, order.entity(), order + " got " + reply + ", but the ledger moved " + moved);
            }
            return;
        }
        MatchResult stands = results.get(order.entity());
        boolean itsOwn = stands != null
                && (order.result() == null
                        ? stands.isVoid()
                        : stands.players().equals(order.result().players()));
        if (stands == null || itsOwn == (reply.status() == Reply.Status.CONFLICT)) {
            report(Promise.P6, order.entity(), order + " got " + reply + ", but the result is " + stands);
        }
    }

    private void report(Promise promise, @Nullable EntityId entity, String text) {
        broken.add(new Violation(promise, entity, text));
    }
}
