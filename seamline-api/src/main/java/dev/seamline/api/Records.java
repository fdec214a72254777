package dev.seamline.api;

import dev.seamline.api.spec.Change;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Every record that a game's definition mentions. */
final class Records {
    private static final Set<String> RESERVED =
            Set.of(EntityId.PLAYER, EntityId.CELL, EntityId.LOST_AND_FOUND.kind(), "match");

    private final Map<Class<?>, RecordRules<?>> byClass = new LinkedHashMap<>();

    Records() {
        add(MatchSettled.class);
        add(ServiceReply.class);
    }

    /** Adds a record, or each variant of a sealed interface. */
    @SuppressWarnings("unchecked") // Each entry is made from its own key.
    <R> RecordRules<R> add(Class<R> type) {
        if (!type.isRecord()) {
            StorableTypes.variantsOf(type).forEach(this::add);
            return new RecordRules<>(type);
        }
        return (RecordRules<R>) byClass.computeIfAbsent(type, any -> new RecordRules<>(type));
    }

    Map<Class<?>, RecordSpec> build() {
        Map<Class<?>, RecordSpec> specs = new LinkedHashMap<>();
        Map<String, Class<?>> byName = new HashMap<>();
        byClass.forEach((type, rules) -> {
            RecordSpec spec = rules.build();
            String cure = " Rename it, or mark " + type.getSimpleName() + " with @RecordName(\"...\").";
            DefinitionException.unless(
                    !RESERVED.contains(spec.name()), "The name " + spec.name() + " is reserved." + cure);
            Class<?> twin = byName.put(spec.name(), type);
            if (twin != null) {
                throw new DefinitionException(
                        type.getName() + " has the same name, " + spec.name() + ", as " + twin.getName() + "." + cure);
            }
            specs.put(type, spec);
        });
        for (RecordSpec holder : specs.values()) {
            specs.values().forEach(inner -> requireUpgradedWithin(holder, inner));
        }
        return Collections.unmodifiableMap(specs);
    }

    /**
     * Only the outermost record is stored with its version, so the upgrades of one inside it never run there. A change
     * of its fields is found when the server starts, but what an upgrade computes is not.
     */
    private static void requireUpgradedWithin(RecordSpec holder, RecordSpec inner) {
        if (inner.earlier().stream().noneMatch(RecordSpec.Version::computes)
                || holder.type() == inner.type()
                || holder.earlier().stream()
                        .flatMap(old -> old.changes().stream())
                        .anyMatch(change -> change instanceof Change.Convert && change.owner() == inner.type())) {
            return;
        }
        String name = inner.type().getSimpleName();
        for (int version = holder.version(); version >= 1; version--) {
            RecordShape shape = holder.shapeAt(version);
            DefinitionException.unless(
                    shape.type() == inner.type() || shape.part(inner.type()).isEmpty(),
                    name + " is at version " + inner.version() + ", but " + shape
                            + " holds it, and a record inside another is stored without a version. Add rules.record("
                            + holder.type().getSimpleName() + ".class).version(" + (holder.version() + 1)
                            + ").convertFrom(" + holder.version() + ", Old" + name + ".class, " + name
                            + ".class, old -> ...).");
        }
    }
}
