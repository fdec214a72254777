package dev.seamline.client;

import dev.seamline.protocol.Payload;

/**
 * A reliable event from the server.
 *
 * @param number its place among the player's events, from 1
 */
public record GameEvent(long number, Payload payload) {
    /** Whether the event has this record's name. */
    public boolean is(Class<? extends Record> type) {
        return payload.type().equals(Payload.typeOf(type));
    }

    /**
     * The event's fields as a record.
     *
     * @throws IllegalArgumentException if the record has another name, or its fields do not fit
     */
    public <T extends Record> T as(Class<T> type) {
        return RecordReader.read(payload, type);
    }
}
