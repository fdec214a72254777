package dev.seamline.store;

import dev.seamline.core.store.Store;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;

/** What every store promises. */
abstract class StoreContract {
    Store store;
    TestNode a;
    TestNode b;

    abstract Store emptyStore();

    /** Makes every lease and every death older. */
    abstract void age(long ms);

    @BeforeEach
    void joinTwoNodes() {
        store = emptyStore();
        a = new TestNode(store);
        b = new TestNode(store);
    }

    @Nested
    class OnNodes extends NodeCases {
        OnNodes() {
            super(StoreContract.this);
        }
    }

    @Nested
    class OnWrites extends WriteCases {
        OnWrites() {
            super(StoreContract.this);
        }
    }

    @Nested
    class OnContent extends ContentCases {
        OnContent() {
            super(StoreContract.this);
        }
    }

    @Nested
    class OnReads extends ReadCases {
        OnReads() {
            super(StoreContract.this);
        }
    }

    @Nested
    class OnChunks extends ChunkCases {
        OnChunks() {
            super(StoreContract.this);
        }
    }

    @Nested
    class OnShapes extends ShapeCases {
        OnShapes() {
            super(StoreContract.this);
        }
    }

    @Nested
    class OnIncidents extends IncidentCases {
        OnIncidents() {
            super(StoreContract.this);
        }
    }

    @Nested
    class OnSurveys extends ClusterScanCases {
        OnSurveys() {
            super(StoreContract.this);
        }
    }
}
