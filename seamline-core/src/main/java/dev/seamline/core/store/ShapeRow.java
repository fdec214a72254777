package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/**
 * One shape that a record has had in this store.
 *
 * @param number counts the rows, from 1
 * @param generation counts the builds that brought a new shape, and names the one that brought this
 * @param javaClass the class of a record that the game's definition does not mention, and otherwise empty
 * @param shape its fields and their types, as JSON
 */
@ApiStatus.Internal
public record ShapeRow(
        long number, long generation, String name, int version, Role role, String javaClass, String shape) {
    /** What a record is used for. Stored by name. */
    public enum Role {
        /** A state, message, timer or item, or anything else that the definition mentions. */
        STORED,
        /** Only an input, or an action that has no keys of its own. */
        SENT,
        /** An event that the definition does not mention. */
        EVENT,
        /** An unmentioned record that has no name of its own, such as a result. Its class's name stands in. */
        UNNAMED,
        /** No record, but the sizes of the world's spaces. Only the last such row counts. */
        WORLD
    }

    public ShapeRow placed(long newNumber, long newGeneration) {
        return new ShapeRow(newNumber, newGeneration, name, version, role, javaClass, shape);
    }

    /** Whether both say the same, wherever they stand in the table. */
    public boolean repeats(ShapeRow other) {
        return equals(other.placed(number, generation));
    }
}
