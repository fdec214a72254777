package dev.seamline.client;

import dev.seamline.protocol.Payload;

/**
 * Something fleeting that a body in view did. It may be lost or repeated.
 *
 * @param from the entity's ID
 */
public record GameSignal(String from, Payload payload) {
    /** Whether the signal has this record's name. */
    public boolean is(Class<? extends Record> type) {
        return payload.type().equals(Payload.typeOf(type));
    }

    /**
     * The signal's fields as a record.
     *
     * @throws IllegalArgumentException if the record has another name, or its fields do not fit
     */
    public <T extends Record> T as(Class<T> type) {
        return RecordReader.read(payload, type);
    }
}
