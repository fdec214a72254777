package dev.seamline.core.feature.audit;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A match's result, its rewards and its outbox event exist together, once, or not at all. Only retention may take the event. */
final class ResultCheck {
    private static final class Settlement {
        /** A checksum of the rewards that are due, less those that were paid. It stands in for a tally of each. */
        long owed;

        boolean readable;
        boolean announced;
        long atMs;
    }

    private final Consumer<String> violations;
    private final Map<String, Settlement> byMatch = new LinkedHashMap<>();
    private final Map<String, Map<EntityId, AssetSums>> tallies = new HashMap<>();
    private long cleanedUntilMs = Long.MIN_VALUE;

    /** The rewards of {@code doubtfulMatches} are tallied player by player. */
    ResultCheck(Consumer<String> violations, Set<String> doubtfulMatches) {
        this.violations = violations;
        doubtfulMatches.forEach(match -> tallies.put(match, new TreeMap<>()));
    }

    /** The first few matches whose rewards and ledger rows disagree. */
    Set<String> mispaid() {
        return byMatch.entrySet().stream()
                .filter(each -> each.getValue().readable && each.getValue().owed != 0)
                .limit(AuditReport.MAX_LISTED)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    void result(ResultRow row) {
        Settlement settlement = new Settlement();
        settlement.atMs = row.atMs();
        byMatch.put(row.match().text(), settlement);
        MatchResult result = parse(row.json());
        if (result == null || !row.match().equals(result.match())) {
            violations.accept("The result of " + row.match() + " cannot be read as a result of that match.");
            return;
        }
        settlement.readable = true;
        for (Standing standing : result.players()) {
            Map<String, Long> due = standing.rewards().amounts();
            due.forEach((asset, amount) -> settlement.owed += checksum(standing.player(), asset, amount));
            tallyOf(row.match().text(), standing.player()).ifPresent(tally -> tally.addElsewhere(due));
        }
    }

    /** The factor is odd, so no difference in one amount is lost. */
    private static long checksum(EntityId player, String asset, long amount) {
        return (Digest.of(player.text(), asset) | 1) * amount;
    }

    private Optional<AssetSums> tallyOf(String match, EntityId player) {
        return Optional.ofNullable(tallies.get(match))
                .map(players -> players.computeIfAbsent(player, unused -> new AssetSums()));
    }

    private static @Nullable MatchResult parse(String json) {
        try {
            return Json.LENIENT.readValue(json, MatchResult.class);
        } catch (JacksonException e) {
            return null;
        }
    }

    void outbox(OutboxEvent event) {
        if (OperationId.RESULT.subjectOf(event.id()) == null) {
            return;
        }
        Settlement settlement = byMatch.get(OperationId.RESULT.subjectOf(event.id()));
        if (settlement == null) {
            violations.accept("The outbox event " + event.id() + " announces a match that has no result.");
        } else {
            settlement.announced = true;
        }
    }

    void eventsCleanedUntil(long atMs) {
        cleanedUntilMs = atMs;
    }

    void transfer(Transfer transfer) {
        String match = OperationId.RESULT.subjectOf(transfer.cause().operation());
        if (match == null) {
            return;
        }
        Settlement settlement = byMatch.get(match);
        if (settlement == null) {
            violations.accept(transfer.to() + " has a reward from " + match + ", which has no result.");
        } else if (transfer.from() != null || transfer.to() == null) {
            violations.accept("A ledger row of the result of " + match + " is not a reward of new goods to a player.");
        } else {
            settlement.owed -= checksum(transfer.to(), transfer.asset(), transfer.amount());
            tallyOf(match, transfer.to())
                    .ifPresent(tally -> tally.addLedger(transfer.asset(), BigInteger.valueOf(transfer.amount())));
        }
    }

    void finish() {
        byMatch.forEach((match, settlement) -> {
            if (!settlement.announced && settlement.atMs > cleanedUntilMs) {
                violations.accept("The result of " + match + " has no outbox event.");
            }
            Map<EntityId, AssetSums> players = tallies.get(match);
            if (settlement.readable && players == null && settlement.owed != 0) {
                violations.accept("The ledger did not pay the rewards that the result of " + match + " gives.");
            } else if (settlement.readable && players != null) {
                players.forEach((player, tally) -> tally.compare(
                        (asset, paid, due) -> violations.accept("The result of " + match + " gives " + player
                                + " a reward of " + due + " " + asset + ", but the ledger paid " + paid + ".")));
            }
        });
    }
}
