package dev.seamline.core.engine.entity;

/** Where a resident stands with the store. Only this package and the commit pipeline may change it. */
public final class CommitState {
    /** Rises with each change. */
    public long version;

    /** The batch that creates its row, or 0 if it was loaded. */
    public long bornBatch;

    /** The batch that read its row, or 0. */
    public long loadedInBatch;

    /** The last batch that it joined. */
    public long batch;

    /** When its unstored changes must join a batch. */
    public long checkpointMs = Long.MAX_VALUE;

    /** The size of its row when it was last written or read. */
    public int rowChars;

    public void loadedIn(long batchNumber) {
        loadedInBatch = batchNumber;
    }
}
