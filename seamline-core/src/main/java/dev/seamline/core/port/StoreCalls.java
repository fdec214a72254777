package dev.seamline.core.port;

import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs store calls away from a node's thread. A node has at most one commit, one survey, one eviction, one call for shapes, one for content and one that sets a handler aside open. */
public interface StoreCalls {
    /** Runs the call, and later exactly one of the callbacks on the node's thread. No call waits for another. */
    <R> void call(Function<Store, R> call, Consumer<R> onResult, Consumer<StoreException> onFailure);
}
