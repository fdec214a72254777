package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/** What became of a batch. An unknown outcome is a {@link StoreException}, and is settled by sending it again. */
@ApiStatus.Internal
public sealed interface CommitResult permits CommitReads, Fenced {}
