package dev.seamline.core.value;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Sequence;
import dev.seamline.protocol.Json;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record, field by field. One that holds a collection is constructed anew for each loan, unless it is immutable. */
final class RecordBinding extends Binding {
    private final Constructor<?> constructor;
    private final Sequence.Form form;
    private final RecordShape shape;
    private final Bindings others;

    /** For a variant of a sealed interface, its name, which is the rope's first part. */
    private final @Nullable Rope discriminator;

    /** The part of the first field. */
    private final int first;

    /** Made at their first use, since a record may hold more of itself. */
    private volatile Binding @Nullable [] fields;

    private static final class Frozen extends Sequence {
        final RecordBinding binding;

        /** For each field, its value if that is immutable as the constructor leaves it. Every loan gets that very one. */
        final @Nullable Object[] immutables;

        /** Likewise the whole record. */
        final @Nullable Record immutable;

        Frozen(RecordBinding binding, Rope[] parts, @Nullable Object[] immutables, @Nullable Record immutable) {
            super(binding.form, parts);
            this.binding = binding;
            this.immutables = immutables;
            this.immutable = immutable;
        }

        Rope field(int index) {
            return part(binding.first + index);
        }
    }

    RecordBinding(RecordShape shape, @Nullable String variantName, Bindings others) {
        this.shape = shape;
        this.others = others;
        discriminator = variantName == null ? null : new Leaf(null, Json.write(variantName));
        first = variantName == null ? 0 : 1;
        Class<? extends Record> type = requireNonNull(shape.type());
        List<RecordComponent> components = List.of(type.getRecordComponents());
        Stream<String> names = components.stream().map(RecordComponent::getName);
        form = new Sequence.Form(
                '{',
                Stream.concat(Stream.of(SealedShape.DISCRIMINATOR).limit(first), names)
                        .toList(),
                '}');
        try {
            constructor = type.getDeclaredConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("Every record has a constructor for all its fields", e);
        }
        constructor.trySetAccessible();
    }

    /** The binding that made a record's rope. */
    static RecordBinding of(Rope rope) {
        return ((Frozen) rope).binding;
    }

    private Binding[] fields() {
        Binding[] known = fields;
        if (known == null) {
            known = shape.fields().stream()
                    .map(field -> others.ofField(field.shape()))
                    .toArray(Binding[]::new);
            fields = known;
        }
        return known;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The very record that was lent has not changed, if it is immutable.
    Rope freezePresent(@Nullable Rope old, Object value, Freezing freezing) {
        Frozen before = (Frozen) old;
        if (before != null && before.immutable == value) {
            return before;
        }
        freezing.enter();
        Frozen after = take(before, (Record) constructor.getDeclaringClass().cast(value), false, freezing);
        if (after != before && after.immutable == null) {
            // What was changed in place must pass the constructor again, and is kept as that leaves it.
            after = take(after, lendPresent(after), true, freezing);
        }
        freezing.leave();
        return after;
    }

    /** {@code reloaded} says that the record is as a read would make it, and not as a handler did. */
    private Frozen take(@Nullable Frozen old, Record record, boolean reloaded, Freezing freezing) {
        Binding[] bindings = fields();
        Rope[] parts = new Rope[first + bindings.length];
        if (discriminator != null) {
            parts[0] = discriminator;
        }
        @Nullable Object[] immutables = new Object[bindings.length];
        boolean immutable = true;
        for (int i = 0; i < bindings.length; i++) {
            Object value = Components.get(record, i);
            if (old != null && value != null && value == old.immutables[i]) {
                parts[first + i] = old.field(i);
                immutables[i] = value;
                continue;
            }
            parts[first + i] = bindings[i].freeze(old == null ? null : old.field(i), value, freezing);
            if (value != null
                    && (bindings[i].isAlwaysImmutable() || staysImmutable(old, i, parts[first + i], value, reloaded))) {
                immutables[i] = value;
            }
            immutable &= value == null ? bindings[i].blank() == null : immutables[i] != null;
        }
        boolean same = old != null
                && old.hasParts(parts)
                && (!reloaded || (!immutable && Arrays.equals(old.immutables, immutables, RecordBinding::byIdentity)));
        return same ? requireNonNull(old) : new Frozen(this, parts, immutables, immutable ? record : null);
    }

    private static int byIdentity(@Nullable Object one, @Nullable Object other) {
        return one == other || (one != null && other != null && Leaf.isPlain(one)) ? 0 : 1;
    }

    /**
     * A handler may pass {@code List.of()} to a constructor that keeps it, where a read would give a list that can be
     * changed. So a handler's collection is kept only if the constructor has been seen to make one immutable.
     */
    @SuppressWarnings("ReferenceEquality")
    private boolean staysImmutable(@Nullable Frozen old, int field, Rope part, Object value, boolean reloaded) {
        if (part instanceof Frozen record) {
            return record.immutable == value;
        }
        // An empty one says nothing, since a constructor may treat it apart.
        boolean seen =
                old != null && old.immutables[field] != null && old.field(field).length() > "[]".length();
        return (reloaded || seen) && fields()[field].isImmutable(value);
    }

    @Override
    Record lendPresent(Rope rope) {
        Frozen frozen = (Frozen) rope;
        if (frozen.immutable != null) {
            return frozen.immutable;
        }
        try {
            return construct(frozen, frozen.immutables.clone());
        } catch (IllegalArgumentException e) {
            if (!(e.getCause() instanceof UnsupportedOperationException)) {
                throw e;
            }
            // The constructor changes a collection before it makes it immutable, as it may with one that was read.
            return construct(frozen, new Object[frozen.immutables.length]);
        }
    }

    /** Lends it each argument that is null so far. */
    private Record construct(Frozen frozen, @Nullable Object[] arguments) {
        Binding[] bindings = fields();
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] == null) {
                arguments[i] = bindings[i].lend(frozen.field(i));
            }
        }
        try {
            return (Record) constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw new IllegalArgumentException(
                    "The constructor of " + constructor.getDeclaringClass().getSimpleName()
                            + " refuses what the record holds: " + cause,
                    cause);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    boolean holdsPresent(Rope rope, Object value) {
        Frozen frozen = (Frozen) rope;
        Binding[] bindings = fields();
        boolean holds = value.getClass() == constructor.getDeclaringClass();
        for (int i = 0; holds && frozen.immutable != value && i < bindings.length; i++) {
            Object field = Components.get((Record) value, i);
            holds = (field != null && field == frozen.immutables[i]) || bindings[i].holds(frozen.field(i), field);
        }
        return holds;
    }

    @Override
    boolean isImmutable(Object value) {
        Binding[] bindings = fields();
        for (int i = 0; i < bindings.length; i++) {
            Object field = Components.get((Record) value, i);
            if (field != null && !bindings[i].isImmutable(field)) {
                return false;
            }
        }
        return true;
    }
}
