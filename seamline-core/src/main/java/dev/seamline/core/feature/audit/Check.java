package dev.seamline.core.feature.audit;

import dev.seamline.core.store.RowVisitor;

/** One part of the audit. */
interface Check extends RowVisitor {
    /** Reports what can be judged only after the last row. */
    default void finish() {}
}
