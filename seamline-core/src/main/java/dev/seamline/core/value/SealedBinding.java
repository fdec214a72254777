package dev.seamline.core.value;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.SealedShape;
import dev.seamline.core.text.Rope;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sealed interface with a variant that can change in place. Each value is kept as its variant's record is. */
final class SealedBinding extends Binding {
    private final Map<Class<?>, RecordBinding> variants = new HashMap<>();

    SealedBinding(SealedShape shape, Bindings bindings) {
        shape.variants()
                .forEach((name, variant) -> variants.put(variant.type(), new RecordBinding(variant, name, bindings)));
    }

    private RecordBinding variantOf(Object value) {
        return requireNonNull(variants.get(value.getClass()), "The value is no variant of its field's type.");
    }

    @Override
    Rope freezePresent(@Nullable Rope old, Object value, Freezing freezing) {
        RecordBinding variant = variantOf(value);
        return variant.freezePresent(old != null && RecordBinding.of(old) == variant ? old : null, value, freezing);
    }

    @Override
    Object lendPresent(Rope rope) {
        return RecordBinding.of(rope).lendPresent(rope);
    }

    @Override
    boolean holdsPresent(Rope rope, Object value) {
        return RecordBinding.of(rope).holdsPresent(rope, value);
    }

    @Override
    boolean isImmutable(Object value) {
        return variantOf(value).isImmutable(value);
    }
}
