package dev.seamline.server.http;

import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import java.util.concurrent.CompletableFuture;

/** The way to the entities' owners, as {@link dev.seamline.server.Server#order}. */
@FunctionalInterface
public interface Orders {
    CompletableFuture<Reply> place(Order order);
}
