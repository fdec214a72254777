package dev.seamline.testkit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Position;
import dev.seamline.core.record.ComponentData;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.check.StoredHoldings;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.store.MemoryStore;
import java.util.List;
import java.util.function.Predicate;
import org.jetbrains.annotations.ApiStatus;

/** Reads what is stored, for a test's assertions and invariants. */
public final class StoredWorld {
    private final MemoryStore rows;

    StoredWorld(MemoryStore rows) {
        this.rows = rows;
    }

    public boolean exists(EntityId entity) {
        EntityRow row = rows.row(entity);
        return row != null && row.content().state() != null;
    }

    public <S extends Record> S state(EntityId entity, Class<S> type) {
        String json = requireNonNull(row(entity).content().state(), () -> entity + " has no stored state.");
        return Json.LENIENT.readValue(json, type);
    }

    /** One of an entity's components, whoever is shown it. */
    public <C extends Record> C component(EntityId entity, Class<C> type) {
        ComponentData stored =
                RuntimeData.read(row(entity).content().runtime()).components.get(Payload.typeOf(type));
        requireNonNull(stored, () -> entity + " has no stored component " + Payload.typeOf(type) + ".");
        return Json.LENIENT.readValue(stored.data(), type);
    }

    public Position position(EntityId entity) {
        return requireNonNull(StoredRuntime.of(row(entity)).position(), () -> entity + " has no body.");
    }

    /** What an account holds of an asset: in its wallet, pending, and on its way in. */
    public long balance(EntityId account, String asset) {
        return sum(asset, transfer -> account.equals(transfer.to()))
                - sum(asset, transfer -> account.equals(transfer.from()));
    }

    /** Whether an entity holds this unique item, and has locked it. */
    public boolean isLocked(EntityId holder, String item) {
        return exists(holder) && StoredHoldings.of(row(holder)).locked().contains(item);
    }

    /** How much of an asset exists, in all accounts together. */
    public long supply(String asset) {
        return sum(asset, transfer -> transfer.from() == null) - sum(asset, transfer -> transfer.to() == null);
    }

    private long sum(String asset, Predicate<Transfer> which) {
        return rows.ledger().stream()
                .filter(transfer -> transfer.asset().equals(asset) && which.test(transfer))
                .mapToLong(Transfer::amount)
                .sum();
    }

    /** Every transfer, oldest first. */
    public List<Transfer> ledger() {
        return rows.ledger();
    }

    /** The living entities of a kind: {@code player}, {@code cell}, or the name of the kind's state. */
    public List<EntityId> entities(String kind) {
        return rows.entities().stream()
                .filter(row -> row.id().kind().equals(kind) && row.content().state() != null)
                .map(EntityRow::id)
                .collect(toList());
    }

    /** The timers that are kept because their handlers failed. */
    public List<FailedTimer> failedTimers() {
        return rows.entities().stream()
                .flatMap(row -> FailedTimer.in(row).stream())
                .collect(toList());
    }

    public List<MatchResult> results() {
        return rows.results().stream()
                .map(row -> Json.LENIENT.readValue(row.json(), MatchResult.class))
                .collect(toList());
    }

    /** An entity's row, with its owner and epoch. */
    @ApiStatus.Internal
    public EntityRow row(EntityId entity) {
        return requireNonNull(rows.row(entity), () -> entity + " has no row.");
    }
}
