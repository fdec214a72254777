package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * An entity in the store.
 *
 * @param owner null while it is dormant
 * @param epoch rises with each new owner
 * @param leader the entity that this one is attached to; they always have the same owner
 * @param handoff the handoff that made this epoch, if one did
 * @param wakeAtMs when a dormant entity has something to do: a timer, a match's deadline, or a tombstone's end
 * @param problem why the last node that claimed it could not read it
 * @param content with only the start of each column that has chunks
 * @param chunks in {@linkplain Chunk#IN_ORDER order}. A row that is read has all of them, unless it is {@link #whole}
 *     already. A row that is written has those that change
 */
@ApiStatus.Internal
public record EntityRow(
        EntityId id,
        @Nullable NodeId owner,
        long epoch,
        @Nullable EntityId leader,
        @Nullable String handoff,
        @Nullable Long wakeAtMs,
        @Nullable String problem,
        Content content,
        List<Chunk> chunks) {
    /** With no chunks. */
    public EntityRow(
            EntityId id,
            @Nullable NodeId owner,
            long epoch,
            @Nullable EntityId leader,
            @Nullable String handoff,
            @Nullable Long wakeAtMs,
            @Nullable String problem,
            Content content) {
        this(id, owner, epoch, leader, handoff, wakeAtMs, problem, content, List.of());
    }
    /**
     * The part of a row that only its owner understands. Each text is JSON.
     *
     * @param version rises with each change
     * @param state the game's record; null if the entity has not come to life, or has ended
     * @param stateVersion the version of that record
     * @param wallet balances by asset
     * @param pending rewards that do not fit in the wallet yet, by asset
     * @param runtime the position, timers, sessions, receipts and events
     * @param timerFailedOn set while it keeps failed timers: the oldest node that was the last to try one
     */
    public record Content(
            long version,
            @Nullable String state,
            int stateVersion,
            String wallet,
            String pending,
            String runtime,
            @Nullable Long timerFailedOn) {
        public static final Content BLANK = new Content(0, null, 0, "{}", "{}", "{}");

        /** With no failed timer. */
        public Content(
                long version, @Nullable String state, int stateVersion, String wallet, String pending, String runtime) {
            this(version, state, stateVersion, wallet, pending, runtime, null);
        }
    }

    /** The row that a claim makes for an entity that has none. */
    public static EntityRow blank(EntityId id, NodeId owner) {
        return new EntityRow(id, owner, 1, null, null, null, null, Content.BLANK);
    }

    public EntityRow with(Content other) {
        return new EntityRow(id, owner, epoch, leader, handoff, wakeAtMs, problem, other, chunks);
    }

    public EntityRow withChunks(List<Chunk> others) {
        return new EntityRow(id, owner, epoch, leader, handoff, wakeAtMs, problem, content, others);
    }

    /** What is stored once this is written over a row with these chunks. */
    public EntityRow over(List<Chunk> before) {
        if (chunks.isEmpty()) {
            return before.isEmpty() ? this : withChunks(before);
        }
        List<Chunk> all = new ArrayList<>(before);
        for (Chunk chunk : chunks) {
            int at = Collections.binarySearch(all, chunk, Chunk.IN_ORDER);
            if (at >= 0) {
                all.remove(at);
            }
            if (chunk.text() != null) {
                all.add(at >= 0 ? at : -at - 1, chunk);
            }
        }
        return withChunks(all);
    }

    /** A row that has all of its chunks, with them joined to its columns. */
    public EntityRow whole() {
        if (chunks.isEmpty()) {
            return this;
        }
        return with(new Content(
                        content.version(),
                        content.state() == null ? null : joined(content.state(), Chunk.Column.STATE),
                        content.stateVersion(),
                        joined(content.wallet(), Chunk.Column.WALLET),
                        joined(content.pending(), Chunk.Column.PENDING),
                        joined(content.runtime(), Chunk.Column.RUNTIME),
                        content.timerFailedOn()))
                .withChunks(List.of());
    }

    public List<Chunk> chunksOf(Chunk.Column column) {
        return chunks.stream().filter(chunk -> chunk.column() == column).toList();
    }

    private String joined(String start, Chunk.Column column) {
        return chunksOf(column).stream().map(Chunk::text).collect(Collectors.joining("", start, ""));
    }

    /** The length of all the text that it holds. */
    public long chars() {
        long chars = (content.state() == null ? 0L : content.state().length())
                + content.wallet().length()
                + content.pending().length()
                + content.runtime().length();
        for (int i = 0; i < chunks.size(); i++) {
            String text = chunks.get(i).text();
            chars += text == null ? 0 : text.length();
        }
        return chars;
    }
}
