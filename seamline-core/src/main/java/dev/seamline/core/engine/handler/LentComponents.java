package dev.seamline.core.engine.handler;

import dev.seamline.core.config.Limit;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.State;
import org.jspecify.annotations.Nullable;

/** The components that one handler has got or put, and may have changed in place. */
final class LentComponents {
    private final Transaction transaction;
    private final ComponentSet before;
    private final @Nullable Record[] values;
    private final boolean[] replaced;

    LentComponents(Transaction transaction) {
        this.transaction = transaction;
        before = transaction.components;
        values = new Record[before.size()];
        replaced = new boolean[before.size()];
    }

    Record get(Class<?> type) {
        int index = indexOf(type);
        Record value = values[index];
        if (value == null) {
            value = before.state(index).value();
            values[index] = value;
        }
        return value;
    }

    void put(Record value) {
        int index = indexOf(value.getClass());
        values[index] = value;
        replaced[index] = true;
    }

    private int indexOf(Class<?> type) {
        int index = before.indexOf(type);
        if (index < 0) {
            String name = type.getSimpleName();
            throw new IllegalArgumentException(
                    type == transaction.resident.kind.state()
                            ? name + " is the state, and no component. Use state() and set."
                            : "The " + transaction.resident.kind.name() + " kind has no component " + name
                                    + ". Add .component(new " + name + "(...)) to its rules.");
        }
        return index;
    }

    /** Whether a value for a component is within its own limit, and would leave all of them, and the public ones, within theirs. */
    boolean fits(Record value) {
        int index = indexOf(value.getClass());
        long bytes = before.state(index).bytesWith(value);
        ComponentSet others = frozenBut(index);
        long publicBytes = others.forAll().bytes() - before.state(index).known().bytes() + bytes;
        return bytes <= transaction.env.limit(Limit.STATE_BYTES)
                && (!before.isPublic(index) || publicBytes <= transaction.env.limit(Limit.VIEW_BYTES))
                && others.stored().bytes() - before.state(index).stored().bytes() + bytes
                        <= transaction.env.limit(Limit.COMPONENT_BYTES);
    }

    /** The components as the handler has left them. Throws if they cannot be stored, or a change is over a limit. */
    ComponentSet finish() {
        ComponentSet after = frozenBut(-1);
        for (int i = 0; i < values.length; i++) {
            Record value = values[i];
            if (value != null && after.state(i) != before.state(i)) {
                long bytes = after.state(i).stored().bytes();
                transaction.within(Limit.STATE_BYTES, value.getClass().getSimpleName(), bytes);
            }
        }
        if (after.stored().bytes() > before.stored().bytes()) {
            transaction.within(
                    Limit.COMPONENT_BYTES, "The components", after.stored().bytes());
        }
        if (after.forAll().bytes() > before.forAll().bytes()) {
            transaction.within(
                    Limit.VIEW_BYTES, "The public components", after.forAll().bytes());
        }
        return after;
    }

    private ComponentSet frozenBut(int skipped) {
        ComponentSet after = before;
        for (int i = 0; i < values.length; i++) {
            Record value = values[i];
            State state = before.state(i);
            if (value != null && i != skipped && (replaced[i] || state.isMutable())) {
                after = after.with(i, state.with(value, ComponentSet.OUTER_LEVELS));
            }
        }
        return after;
    }
}
