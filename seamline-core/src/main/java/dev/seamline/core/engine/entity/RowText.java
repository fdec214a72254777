package dev.seamline.core.engine.entity;

import static java.util.Objects.requireNonNullElse;

import dev.seamline.core.state.EventLog;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.text.ChunkedText;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Sequence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON columns of a resident at one moment, cut up as the store holds them. It is immutable. */
final class RowText {
    /** The end of the {@code runtime} column: what may be long, and changes a little at a time. */
    private static final Sequence.Form BULK = new Sequence.Form(',', List.of("timers", "unread", "items"), '}');

    private static final Sequence.Form MATCH_BULK =
            new Sequence.Form(',', List.of("match", "timers", "unread", "items"), '}');

    private static final Sequence.Form COMPONENT_BULK =
            new Sequence.Form(',', List.of("components", "timers", "unread", "items"), '}');

    private static final Sequence.Form MATCH_COMPONENT_BULK =
            new Sequence.Form(',', List.of("match", "components", "timers", "unread", "items"), '}');

    private static final Rope NO_EVENTS = new EventLog().text();

    static final RowText NONE =
            new RowText(ChunkedText.EMPTY, ChunkedText.EMPTY, ChunkedText.EMPTY, ChunkedText.EMPTY, Bulk.NONE);

    private final ChunkedText state;
    private final ChunkedText wallet;
    private final ChunkedText pending;
    private final ChunkedText runtime;
    private final Bulk bulk;

    /** The text of the match, the components, the timers, the events and the items, unless there is none of any. */
    private record Bulk(@Nullable MatchText match, @Nullable Sequence parts) {
        static final Bulk NONE = new Bulk(null, null);

        Bulk next(Resident resident) {
            RuntimeData runtime = resident.runtime;
            Rope events = runtime.sessions == null
                    ? NO_EVENTS
                    : runtime.sessions.events().text();
            Rope items = resident.wallet.itemsText();
            Rope components = resident.components.isEmpty() ? null : resident.components.stored();
            if (runtime.match == null
                    && components == null
                    && runtime.timers.isEmpty()
                    && isEmpty(events)
                    && isEmpty(items)) {
                return NONE;
            }
            MatchText status = runtime.match == null ? null : MatchText.of(runtime.match, match);
            Rope timers = runtime.timers.text();
            if (components == null) {
                return status == null
                        ? of(null, BULK, timers, events, items)
                        : of(status, MATCH_BULK, status.text(), timers, events, items);
            }
            return status == null
                    ? of(null, COMPONENT_BULK, components, timers, events, items)
                    : of(status, MATCH_COMPONENT_BULK, status.text(), components, timers, events, items);
        }

        private Bulk of(@Nullable MatchText status, Sequence.Form form, Rope... all) {
            return parts != null && parts.hasParts(all) ? this : new Bulk(status, new Sequence(form, all));
        }

        private static boolean isEmpty(Rope container) {
            return container.length() == "[]".length();
        }

        Rope text() {
            return parts == null ? Leaf.NOTHING : parts;
        }
    }

    private RowText(ChunkedText state, ChunkedText wallet, ChunkedText pending, ChunkedText runtime, Bulk bulk) {
        this.state = state;
        this.wallet = wallet;
        this.pending = pending;
        this.runtime = runtime;
        this.bulk = bulk;
    }

    /** That of the row which a resident was just read from. This is that of an earlier row, whose values it may share. */
    RowText stored(EntityRow row, Resident resident) {
        if (row.chunks().isEmpty()) {
            return NONE;
        }
        EntityRow.Content heads = row.content();
        Bulk read = bulk.next(resident);
        return new RowText(
                state.stored(
                        requireNonNullElse(heads.state(), ""), row.chunksOf(Chunk.Column.STATE), stateOf(resident)),
                wallet.stored(heads.wallet(), row.chunksOf(Chunk.Column.WALLET), resident.wallet.balancesText()),
                pending.stored(heads.pending(), row.chunksOf(Chunk.Column.PENDING), resident.wallet.pendingText()),
                runtime.stored("", row.chunksOf(Chunk.Column.RUNTIME), read.text()),
                read);
    }

    long chars() {
        return (long) state.length() + wallet.length() + pending.length() + runtime.length();
    }

    private static Rope stateOf(Resident resident) {
        return resident.state == null ? Leaf.NOTHING : resident.state.stored();
    }

    /** That of a resident as it is now. */
    RowText next(Resident resident) {
        Bulk nextBulk = bulk.next(resident);
        return new RowText(
                state.next(stateOf(resident), Rope::headChars),
                wallet.next(resident.wallet.balancesText(), WalletState::headChars),
                pending.next(resident.wallet.pendingText(), any -> 0),
                runtime.next(nextBulk.text(), any -> 0),
                nextBulk);
    }

    /** What the row itself holds. The resident must not have changed since this was made. */
    EntityRow.Content heads(Resident resident) {
        String rest = resident.runtime.jsonWithoutBulk();
        if (bulk.parts() != null) {
            rest = (rest.equals("{}") ? "{\"revision\":0" : rest.substring(0, rest.length() - 1)) + runtime.head();
        }
        return new EntityRow.Content(
                resident.commit.version,
                resident.state == null ? null : state.head(),
                resident.state == null ? 0 : resident.state.version(),
                wallet.head(),
                pending.head(),
                rest,
                resident.runtime.timers.failedOn());
    }

    /** The writes that turn the chunks of an earlier moment into these. */
    List<Chunk> chunksSince(RowText earlier) {
        List<Chunk> chunks = new ArrayList<>(0);
        state.addChangesSince(earlier.state, Chunk.Column.STATE, chunks);
        wallet.addChangesSince(earlier.wallet, Chunk.Column.WALLET, chunks);
        pending.addChangesSince(earlier.pending, Chunk.Column.PENDING, chunks);
        runtime.addChangesSince(earlier.runtime, Chunk.Column.RUNTIME, chunks);
        return chunks;
    }
}
