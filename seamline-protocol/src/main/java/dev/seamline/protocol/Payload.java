package dev.seamline.protocol;

import dev.seamline.api.RecordRules;

/**
 * A game record on the wire.
 *
 * @param type the record's name
 * @param json its fields, as one JSON object
 */
public record Payload(String type, String json) {
    public static Payload of(Record value) {
        return new Payload(typeOf(value.getClass()), Json.writeRecord(value));
    }

    /** The type that the payloads of a record class have. */
    public static String typeOf(Class<?> record) {
        return RecordRules.nameOf(record);
    }
}
