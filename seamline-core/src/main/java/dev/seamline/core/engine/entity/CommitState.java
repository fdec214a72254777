package dev.seamline.core.engine.entity;

/** Where a resident stands with the store. Only this package and the commit pipeline may change it. */
public final class CommitState {
    private static final int LARGE_CHARS = 64 * 1024;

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

    /** The size of its row, without chunks, when it was last written or read. */
    public long rowChars;

    /** About how much new text it has that no batch has counted yet. */
    public long newChars;

    /** Its columns as they are in the last batch that holds them, and as they were last cut up, as for a handoff. */
    RowText written = RowText.NONE;

    RowText latest = RowText.NONE;

    /** About how much a node must read to load it, not counting a row that needs no chunks. */
    public long storedChars() {
        return written.chars();
    }

    /** Whether loading it costs enough to be worth avoiding. */
    public boolean isLarge() {
        return storedChars() >= LARGE_CHARS;
    }

    public void grew(long chars) {
        newChars += chars;
    }

    public void loadedIn(long batchNumber) {
        loadedInBatch = batchNumber;
    }
}
