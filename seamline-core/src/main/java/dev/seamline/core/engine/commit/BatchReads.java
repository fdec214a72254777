package dev.seamline.core.engine.commit;

import dev.seamline.api.EntityId;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Reads;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one batch read. It is true only while that batch's result is being handled. */
public final class BatchReads {
    private final Map<EntityId, Resident> inboxesRead;
    private final long batchNumber;
    private final Reads reads;
    private final CommitReads loaded;
    private final OnceKeys keys;

    BatchReads(long batchNumber, Reads reads, Map<EntityId, Resident> inboxesRead, OnceKeys keys, CommitReads loaded) {
        this.batchNumber = batchNumber;
        this.reads = reads;
        this.inboxesRead = inboxesRead;
        this.loaded = loaded;
        this.keys = keys;
    }

    public CommitReads loaded() {
        return loaded;
    }

    public @Nullable NodeId owner(EntityId entity) {
        return loaded.owners().get(entity);
    }

    /** The claims that the store skipped, so that nobody has them yet. */
    public Stream<EntityId> skippedClaims() {
        return reads.claims().stream().filter(entity -> owner(entity) == null);
    }

    /** Whether the entity's committed inbox has been taken in, whole. If so, all of the batch's reads hold for it.  */
    public boolean emptiedInbox(Resident resident) {
        return (inboxesRead.get(resident.id) == resident || claimed(resident)) && !resident.inboxBehind;
    }

    /** Whether the read of an inbox stopped at its limit. */
    public boolean mayHaveMore(EntityId reader, List<Message> inbox) {
        return inbox.size() >= (inboxesRead.containsKey(reader) ? reads.inboxLimit() : reads.claimLimit());
    }

    /** Whether the resident was made from a row of this batch, so that all of the batch's reads hold for it. */
    public boolean claimed(Resident resident) {
        return resident.commit.loadedInBatch == batchNumber;
    }

    public OnceKeys keys() {
        return keys;
    }
}
