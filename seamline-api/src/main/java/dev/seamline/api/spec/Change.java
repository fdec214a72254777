package dev.seamline.api.spec;

import java.util.function.UnaryOperator;

/** One difference between a version of a record and the next. See {@link dev.seamline.api.RecordRules}. */
public sealed interface Change {
    /** The record, enum or sealed interface that it is in, as the next version has it. */
    Class<?> owner();

    /** A field, an enum's constant or a variant has a new name. */
    record Rename(Class<?> owner, String from, String to) implements Change {}

    /** A field is gone. */
    record Drop(Class<?> owner, String field) implements Change {}

    /** A field has another type, which reads the same JSON. */
    record Retype(Class<?> owner, String field) implements Change {}

    /** A record within is made from one of another type. */
    record Convert(Class<?> owner, Class<? extends Record> oldType, UnaryOperator<Record> function) implements Change {
        /** Whether the old record is a variant that the owner has lost, and not an earlier form of the owner. */
        public boolean replacesVariant() {
            return owner.isInterface();
        }
    }
}
