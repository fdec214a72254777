package dev.seamline.core.store;

/** What became of a batch. An unknown outcome is a {@link StoreException}, and is settled by sending it again. */
public sealed interface CommitResult permits CommitReads, Fenced {}
