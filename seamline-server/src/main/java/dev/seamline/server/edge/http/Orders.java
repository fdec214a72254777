package dev.seamline.server.edge.http;

import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import java.util.concurrent.CompletableFuture;

/** The way to the entities' owners. Each future completes, with {@link Reply#UNKNOWN} if no answer comes. */
@FunctionalInterface
public interface Orders {
    CompletableFuture<Reply> place(Order order);
}
