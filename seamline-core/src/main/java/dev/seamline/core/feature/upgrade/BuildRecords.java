package dev.seamline.core.feature.upgrade;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.ActionRules.Guards;
import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.RecordRules;
import dev.seamline.api.spec.GameSpec;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.record.ShapeDiff;
import dev.seamline.core.record.ShapeJson;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.ShapeRow;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The records of one build, under the names by which the store knows them. */
final class BuildRecords {
    private final Rulebook rules;
    private final Map<String, RecordSpec> byName = new TreeMap<>();
    private final Map<Class<?>, Set<Trigger>> triggers = new HashMap<>();
    private final Set<Class<?>> states = new HashSet<>();
    private final Set<Class<?>> components = new HashSet<>();

    BuildRecords(Rulebook rules) {
        this.rules = rules;
        GameSpec game = rules.game();
        for (KindSpec kind : rules.kinds()) {
            states.add(kind.state());
            kind.components().forEach(component -> components.add(component.type()));
            byName.put(kind.name(), requireNonNull(game.records().get(kind.state())));
            kind.handlers()
                    .forEach((trigger, handlers) -> handlers.keySet()
                            .forEach(type -> triggers.computeIfAbsent(type, any -> EnumSet.noneOf(Trigger.class))
                                    .add(trigger)));
        }
        // A row names its kind and not its state's record, so the class of a player or a cell may have any name.
        game.records().values().stream()
                .filter(spec -> !states.contains(spec.type())
                        || hasAny(spec, Trigger.MESSAGE, Trigger.TIMER, Trigger.HIT, Trigger.ASK, Trigger.REPLY)
                        || isSent(spec))
                .forEach(spec -> byName.put(spec.name(), spec));
    }

    /** A row for each record that the definition mentions. */
    List<ShapeRow> rows() {
        return byName.entrySet().stream()
                .map(named -> new ShapeRow(
                        0,
                        0,
                        named.getKey(),
                        named.getValue().version(),
                        isOnlySent(named.getValue()) && !namesKeys(named.getValue())
                                ? ShapeRow.Role.SENT
                                : ShapeRow.Role.STORED,
                        "",
                        ShapeJson.write(named.getValue().shape())))
                .toList();
    }

    @Nullable
    RecordSpec named(String name) {
        return byName.get(name);
    }

    /** The records that the store has never seen, one of which a missing record may have become. */
    List<RecordSpec> newTo(List<ShapeRow> stored) {
        Set<String> known = stored.stream().map(ShapeRow::name).collect(Collectors.toSet());
        return byName.entrySet().stream()
                .filter(named -> !known.contains(named.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    boolean isRetired(String name) {
        return rules.game().retired().contains(name);
    }

    boolean isMentioned(RecordSpec spec) {
        return rules.game().records().containsKey(spec.type());
    }

    boolean isSent(RecordSpec spec) {
        return hasAny(spec, Trigger.ACTION, Trigger.INPUT, Trigger.COMMAND);
    }

    /** An action and an event, or a state and an event, may well be two classes with one name. */
    boolean mayBeAnEvent(RecordSpec spec) {
        return !isOnlySent(spec) && !states.contains(spec.type());
    }

    /** The record of this build that would read what was written in a row's shape, if there is one. */
    @Nullable
    RecordSpec readerOf(ShapeRow row) {
        RecordSpec named = byName.get(row.name());
        Class<? extends Record> type = row.javaClass().isEmpty() ? null : load(row.javaClass());
        if (type == null) {
            return named != null && (row.javaClass().isEmpty() || mayBeAnEvent(named)) ? named : null;
        }
        for (RecordSpec spec : rules.game().records().values()) {
            if (spec.shapeAt(1).type() == type || spec.type() == type) {
                return spec;
            }
        }
        // Two builds on one class path, as in a test, have a class each.
        boolean succeeds = named != null
                && (row.role() == ShapeRow.Role.EVENT
                        ? mayBeAnEvent(named)
                        : named.version() > 1
                                && ShapeDiff.between(ShapeJson.read(row.shape()), named.shapeAt(1))
                                        .isEmpty());
        return succeeds ? named : RecordSpec.of(type, RecordRules.nameOf(type), List.of());
    }

    private @Nullable Class<? extends Record> load(String javaClass) {
        try {
            ClassLoader loader =
                    requireNonNull(rules.kindNamed(EntityId.PLAYER)).state().getClassLoader();
            Class<?> type = Class.forName(javaClass, false, loader);
            return type.isRecord() ? type.asSubclass(Record.class) : null;
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            return null;
        }
    }

    /** Such an action's name is stored with its keys, so under another name it would pay them again. */
    private boolean namesKeys(RecordSpec action) {
        Guards guards =
                requireNonNull(rules.kindNamed(EntityId.PLAYER)).guards().get(action.type());
        return guards != null && guards.ownKeys();
    }

    private boolean isOnlySent(RecordSpec spec) {
        return isSent(spec)
                && !states.contains(spec.type())
                && !components.contains(spec.type())
                && Set.of(Trigger.ACTION, Trigger.INPUT, Trigger.COMMAND)
                        .containsAll(requireNonNull(triggers.get(spec.type())));
    }

    private boolean hasAny(RecordSpec spec, Trigger... wanted) {
        return !Collections.disjoint(triggers.getOrDefault(spec.type(), Set.of()), List.of(wanted));
    }
}
