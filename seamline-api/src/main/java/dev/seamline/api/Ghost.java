package dev.seamline.api;

import java.util.Optional;

/** A nearby body as it was at the last tick, on this node or another. It can only be read: reach it by message. */
public interface Ghost {
    EntityId id();

    Position position();

    /** In radians. */
    double heading();

    /** Whether it is of the kind that has this state. */
    boolean is(Class<? extends Record> stateType);

    /** A copy of its public view. Throws if its kind has none. */
    <V extends Record> V view(Class<V> type);

    /** A copy of its {@linkplain Visibility#PUBLIC public} component of this type, or empty if its kind has none. */
    <C extends Record> Optional<C> component(Class<C> type);
}
