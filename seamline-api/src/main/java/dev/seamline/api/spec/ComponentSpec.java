package dev.seamline.api.spec;

import dev.seamline.api.Visibility;

/** One component of a kind. */
public record ComponentSpec(Record initial, Visibility visibility) {
    public Class<? extends Record> type() {
        return initial.getClass();
    }
}
