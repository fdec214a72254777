package dev.seamline.core.engine.entity;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A place on every resident for data that one class keeps to itself, and whose type this package need not know. */
public final class Slot<T> {
    /** Each is taken by one slot. */
    public enum Use {
        TRACK,
        VIEWER,
        PUBLIC_VIEW,
        STILLNESS,
        VIGIL,
        STEERING,
        STATUS,
        LAST_INPUT,
        HELD_INPUTS,
        REPLAY_RECORDER
    }

    static final int COUNT = Use.values().length;

    private final int index;

    @SuppressWarnings("EnumOrdinal") // A map for each resident would cost more than all that it holds.
    public Slot(Use use) {
        index = use.ordinal();
    }

    @SuppressWarnings("unchecked") // Only set puts anything there.
    public @Nullable T get(Resident resident) {
        return (T) resident.slots[index];
    }

    /** What it holds, which is made first if it holds nothing. */
    public T get(Resident resident, Supplier<T> first) {
        T value = get(resident);
        if (value == null) {
            value = first.get();
            set(resident, value);
        }
        return value;
    }

    public void set(Resident resident, @Nullable T value) {
        resident.slots[index] = value;
    }
}
