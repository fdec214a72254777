package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/** Receives a store's rows: all of one method's before any of the next. */
@ApiStatus.Internal
public interface RowVisitor {
    /** The row is {@linkplain EntityRow#whole whole}. */
    default void entity(EntityRow row) {}

    default void message(Message message) {}

    /** False ends the scan after the messages, before the tables that grow with history. */
    default boolean wantsHistory() {
        return true;
    }

    default void key(UsedKey key) {}

    default void result(ResultRow result) {}

    default void outbox(OutboxEvent event) {}

    /** Retention may have deleted the events up to this time. */
    default void eventsCleanedUntil(long atMs) {}

    /** A handler that is set aside for a build that runs, or that ran last. */
    default void setAside(SetAside work) {}

    default void transfer(Transfer transfer) {}

    /** Stands in for a row, of any table, that breaks the rules of its own record. */
    default void unreadable(String table, String row, String reason) {}
}
