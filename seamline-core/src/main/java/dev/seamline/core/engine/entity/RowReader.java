package dev.seamline.core.engine.entity;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.record.ComponentData;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a row's JSON into a resident's values. What an earlier row of the entity had too is not read again. */
final class RowReader {
    private final EntityRow row;
    private final EntityRow.Content whole;
    private final @Nullable Earlier earlier;

    /** A row, and the resident that was read from it but has not run. */
    record Earlier(EntityRow row, Resident resident) {}

    RowReader(EntityRow row, @Nullable Earlier earlier) {
        this.row = row;
        this.earlier = earlier;
        whole = row.whole().content();
    }

    /** The earlier resident, if it was read from the same text of these columns. */
    private @Nullable Resident ifSame(Function<EntityRow.Content, @Nullable Object> head, Chunk.Column column) {
        return earlier != null
                        && Objects.equals(head.apply(row.content()), head.apply(earlier.row.content()))
                        && row.chunksOf(column).equals(earlier.row.chunksOf(column))
                ? earlier.resident
                : null;
    }

    /** Chunks of the runtime column hold just its match, components, timers, events and items. */
    private @Nullable Resident ifSameBulk() {
        return earlier == null || row.chunksOf(Chunk.Column.RUNTIME).isEmpty()
                ? null
                : ifSame(any -> null, Chunk.Column.RUNTIME);
    }

    RuntimeData runtime() {
        Resident same = ifSameBulk();
        if (same == null) {
            return RuntimeData.read(whole.runtime());
        }
        RuntimeData runtime = RuntimeData.read(row.content().runtime() + '}');
        runtime.match = same.runtime.match;
        runtime.timers = same.runtime.timers;
        if (runtime.sessions != null && same.runtime.sessions != null) {
            runtime.sessions.events().restore(same.runtime.sessions.events());
        }
        return runtime;
    }

    /** Takes the items out of the runtime data, since the wallet keeps them. */
    WalletState wallet(RuntimeData runtime) {
        Resident same = ifSameBulk();
        if (same != null) {
            boolean sameAmounts = ifSame(EntityRow.Content::wallet, Chunk.Column.WALLET) != null
                    && ifSame(EntityRow.Content::pending, Chunk.Column.PENDING) != null;
            return sameAmounts ? same.wallet : same.wallet.withAmounts(whole.wallet(), whole.pending());
        }
        WalletState wallet = WalletState.read(whole.wallet(), whole.pending(), runtime.items);
        runtime.items = Map.of();
        return wallet;
    }

    /** Null if it has none. */
    @Nullable
    String stateJson() {
        return whole.state();
    }

    void readState(Resident into, RecordCodec codec) {
        Resident same = ifSame(EntityRow.Content::state, Chunk.Column.STATE);
        if (same != null) {
            into.state = same.state;
            into.upgraded = same.upgraded;
        } else {
            String json = requireNonNull(whole.state());
            into.state = State.read(codec, whole.stateVersion(), json);
            into.upgraded = into.state.version() != whole.stateVersion() || into.state.differsFromRead();
        }
    }

    /** Takes the components out of the runtime data. The resident has its state by now. */
    void readComponents(Resident into, Rulebook rules) {
        Resident same = ifSameBulk();
        Map<String, ComponentData> stored = into.runtime.components;
        into.runtime.components = Map.of();
        if (same != null) {
            into.components = same.components;
            into.upgraded |= same.upgraded;
        } else if (into.state != null || !stored.isEmpty()) {
            ComponentSet known = earlier == null ? ComponentSet.NONE : earlier.resident.components;
            into.components =
                    rules.initialComponents(into.kind).read(stored, rules.game().retired(), known);
            into.upgraded |= into.isPlayer() && into.components.differForOwnerFrom(stored);
        }
    }

    /** Notes how the store holds the resident, which has all its values by now. */
    void noteStored(Resident resident) {
        RowText known = earlier == null ? RowText.NONE : earlier.resident.commit.written;
        resident.commit.written = known.stored(row, resident);
        resident.commit.latest = resident.commit.written;
        resident.commit.rowChars = row.withChunks(List.of()).chars();
    }
}
