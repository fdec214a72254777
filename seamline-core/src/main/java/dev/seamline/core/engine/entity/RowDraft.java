package dev.seamline.core.engine.entity;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A resident's row at one moment. Which of its chunks go with it depends on what its receiver has already. */
public final class RowDraft {
    private final EntityRow heads;
    private final RowText text;

    RowDraft(EntityRow heads, RowText text) {
        this.heads = heads;
        this.text = text;
    }

    public EntityId id() {
        return heads.id();
    }

    /** The row without any chunk. */
    public EntityRow heads() {
        return heads;
    }

    /** The length of its columns, but for the start of {@code runtime}. */
    public long chars() {
        return text.chars();
    }

    /** The row for whoever has an earlier draft of the same resident, or nothing if that is null. */
    public EntityRow since(@Nullable RowDraft earlier) {
        return heads.withChunks(text.chunksSince(earlier == null ? RowText.NONE : earlier.text));
    }

    /** The row for the store. It must go into the open batch, since the next is written against it. */
    public EntityRow toWrite(Resident resident) {
        List<Chunk> chunks = text.chunksSince(resident.commit.written);
        resident.commit.written = text;
        return chunks.isEmpty() ? heads : heads.withChunks(chunks);
    }

    /** As {@link #toWrite}, with each column whole in the row, and so with every stored chunk deleted. */
    public EntityRow toWriteWhole(Resident resident) {
        List<Chunk> deletions = RowText.NONE.chunksSince(resident.commit.written);
        resident.commit.written = RowText.NONE;
        return since(null).whole().withChunks(deletions);
    }
}
