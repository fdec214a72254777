package dev.seamline.core.record;

import dev.seamline.api.Visibility;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Sequence;
import dev.seamline.core.text.SortedRope;
import dev.seamline.protocol.ComponentFields;
import dev.seamline.protocol.Json;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An entity's components, each held as its state is, with the texts that the store, its client and onlookers get. It is
 * immutable, and a text stays the very same object until a component in it changes.
 */
public final class ComponentSet {
    /** The levels of JSON around a component in a row: the runtime data, all components, and its own entry. */
    public static final int OUTER_LEVELS = 3;

    private static final SortedRope<String> EMPTY = SortedRope.object(Comparator.<String>naturalOrder());
    private static final Sequence.Form ENTRY = new Sequence.Form('{', List.of("version", "visibility", "data"), '}');

    public static final ComponentSet NONE = new ComponentSet(new Type[0], new State[0], EMPTY, EMPTY, EMPTY);

    /** What all entities of a kind share about one component. */
    private record Type(RecordCodec codec, Visibility visibility, Leaf versionText, Leaf visibilityText) {}

    private final Type[] types;
    private final State[] states;
    private final SortedRope<String> stored;
    private final SortedRope<String> forOwner;
    private final SortedRope<String> forAll;

    private ComponentSet(
            Type[] types,
            State[] states,
            SortedRope<String> stored,
            SortedRope<String> forOwner,
            SortedRope<String> forAll) {
        this.types = types;
        this.states = states;
        this.stored = stored;
        this.forOwner = forOwner;
        this.forAll = forAll;
    }

    /** With one more component, at its initial value. */
    public ComponentSet plus(RecordCodec codec, Visibility visibility, Record initial) {
        int index = types.length;
        Type[] more = Arrays.copyOf(types, index + 1);
        more[index] = new Type(codec, visibility, new Leaf(codec.spec().version()), new Leaf(visibility.name()));
        return new ComponentSet(more, Arrays.copyOf(states, index + 1), stored, forOwner, forAll)
                .with(index, State.of(codec, initial));
    }

    /** With another value for one of them. This is the only place that decides who is shown what. */
    public ComponentSet with(int index, State state) {
        if (state == states[index]) {
            return this;
        }
        Type type = types[index];
        State[] next = states.clone();
        next[index] = state;
        Rope entry = new Sequence(ENTRY, new Rope[] {type.versionText, type.visibilityText, state.stored()});
        String field = ComponentFields.nameOf(type.codec.name());
        return new ComponentSet(
                types,
                next,
                stored.with(type.codec.name(), entry),
                type.visibility == Visibility.SERVER ? forOwner : forOwner.with(field, state.known()),
                type.visibility == Visibility.PUBLIC ? forAll.with(field, state.known()) : forAll);
    }

    /**
     * These initial values, with what a row holds in their place. A component that this build lacks is kept as it is,
     * unless it is retired. Throws if this build cannot read one that it has.
     *
     * @param earlier those of an earlier row of the entity, which are not read again if they are the same
     */
    public ComponentSet read(Map<String, ComponentData> row, Set<String> retired, ComponentSet earlier) {
        ComponentSet read = this;
        for (Map.Entry<String, ComponentData> entry : row.entrySet()) {
            String name = entry.getKey();
            ComponentData data = entry.getValue();
            int index = indexNamed(name);
            if (index >= 0) {
                State known = (earlier.types == types ? earlier : this).states[index];
                boolean same = known.version() == data.version()
                        && known.stored().length() == data.data().length()
                        && known.json().equals(data.data());
                read = read.with(index, same ? known : State.read(types[index].codec, data.version(), data.data()));
            } else if (!retired.contains(name)) {
                Rope kept = new Leaf(null, Json.write(data));
                read = new ComponentSet(types, read.states, read.stored.with(name, kept), read.forOwner, read.forAll);
            }
        }
        return read;
    }

    /** Whether the build that wrote the row from which these were read may have told its client something else. */
    public boolean differForOwnerFrom(Map<String, ComponentData> row) {
        for (int i = 0; i < types.length; i++) {
            ComponentData data = row.get(types[i].codec.name());
            boolean shown = types[i].visibility != Visibility.SERVER;
            if (shown != (data != null && isShown(data))
                    || (shown && data != null && !states[i].known().toString().equals(data.data()))) {
                return true;
            }
        }
        return row.entrySet().stream().anyMatch(entry -> indexNamed(entry.getKey()) < 0 && isShown(entry.getValue()));
    }

    private static boolean isShown(ComponentData data) {
        return !data.visibility().equals(Visibility.SERVER.name());
    }

    /** Whether they hold a component or a field that this build lacks. */
    public boolean holdUnknown() {
        return stored.parts().size() > types.length || Arrays.stream(states).anyMatch(State::hasUnknownFields);
    }

    private int indexNamed(String name) {
        return IntStream.range(0, types.length)
                .filter(i -> types[i].codec.name().equals(name))
                .findFirst()
                .orElse(-1);
    }

    /** Negative if the kind has no such component. */
    public int indexOf(Class<?> type) {
        for (int i = 0; i < types.length; i++) {
            if (types[i].codec.spec().type() == type) {
                return i;
            }
        }
        return -1;
    }

    /** How many this build has. */
    public int size() {
        return types.length;
    }

    public State state(int index) {
        return states[index];
    }

    public boolean isPublic(int index) {
        return types[index].visibility == Visibility.PUBLIC;
    }

    /** Whether those that this build has are the same in another entity of the kind. */
    public boolean haveValuesOf(ComponentSet other) {
        return IntStream.range(0, states.length).allMatch(i -> states[i].hasValueOf(other.states[i]));
    }

    /** About how much of their text an earlier version did not have. */
    public long encodedCharsSince(ComponentSet earlier) {
        if (earlier.types != types) {
            return stored.length();
        }
        long chars = 0;
        for (int i = 0; i < states.length; i++) {
            chars += states[i] == earlier.states[i] ? 0 : states[i].encodedChars();
        }
        return chars;
    }

    /** Whether there is nothing to store. */
    public boolean isEmpty() {
        return stored.parts().isEmpty();
    }

    /** A {@link ComponentData} by name for each. */
    public Rope stored() {
        return stored;
    }

    /** That as one text, or null if there is nothing to store. */
    public @Nullable String storedJson() {
        return isEmpty() ? null : stored.toString();
    }

    /** Those that the entity's own client is shown, as {@link ComponentFields}. */
    public Rope forOwner() {
        return forOwner;
    }

    /** Likewise the public ones. */
    public Rope forAll() {
        return forAll;
    }
}
