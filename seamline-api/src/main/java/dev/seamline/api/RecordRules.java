package dev.seamline.api;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Change;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jetbrains.annotations.ApiStatus;

/**
 * A record's version, and how each earlier one is read.
 *
 * <p>Adding a field, an enum constant or a variant of a sealed interface needs no new version. Old data reads there as 0, false, null, or an empty
 * collection, {@code Optional} or {@code Goods}, and a build that lacks the field keeps it. Any other change needs one,
 * or the server does not start.
 *
 * <p>Each earlier version has either an {@link #upgradeFrom}, which leads straight to the present record, or any number
 * of the other {@code From} calls, which say how it differs from the next version. They apply to all that was stored
 * at that version, and to what older clients send.
 */
public final class RecordRules<R> {
    private final Class<R> type;
    private final Map<Integer, RecordSpec.Version> upgrades = new HashMap<>();
    private final Map<Integer, List<Change>> changes = new HashMap<>();
    private int version = 1;

    RecordRules(Class<R> type) {
        this.type = type;
    }

    /** Sets the version. A record inside another is stored without one, so a change of it raises its holder's too. */
    public RecordRules<R> version(int version) {
        requireRecord();
        DefinitionException.unless(version >= 1, type.getSimpleName() + " has version " + version + ". Start at 1.");
        this.version = version;
        return this;
    }

    /** Reads data of an earlier version as the record that it was then, and turns it into today's. */
    public <O extends Record> RecordRules<R> upgradeFrom(int oldVersion, Class<O> oldType, Function<O, R> upgrade) {
        requireRecord();
        RecordSpec.Version old = new RecordSpec.Version(
                StorableTypes.check(oldType), record -> (Record) upgrade.apply(oldType.cast(record)), List.of());
        DefinitionException.unless(
                upgrades.put(oldVersion, old) == null,
                type.getSimpleName() + " has two upgrades from version " + oldVersion + ". Keep one.");
        return this;
    }

    /** Says that a field had another name in an earlier version. */
    public RecordRules<R> renameFrom(int oldVersion, String oldName, String newName) {
        return renameFrom(oldVersion, type, oldName, newName);
    }

    /** The same for a field of a record inside this one, or for an enum's constant or a sealed interface's variant, which may join another. */
    public RecordRules<R> renameFrom(int oldVersion, Class<?> inner, String oldName, String newName) {
        return add(oldVersion, new Change.Rename(inner, oldName, newName));
    }

    /** Says that an earlier version had a field whose data is to be thrown away. */
    public RecordRules<R> dropFrom(int oldVersion, String field) {
        return dropFrom(oldVersion, requireRecord(), field);
    }

    /** The same for a field of a record inside this one. */
    public RecordRules<R> dropFrom(int oldVersion, Class<? extends Record> inner, String field) {
        return add(oldVersion, new Change.Drop(inner, field));
    }

    /**
     * Says that a field had a type whose values its new type holds too: a narrower number, a primitive for its box, a
     * value for an {@code Optional} of it, an ID or an enum for a {@code String}, a number for a {@code BigDecimal}, or one of {@code List}, {@code Set} and
     * array for another. A {@code Set} drops the repeats.
     */
    public RecordRules<R> retypeFrom(int oldVersion, String field) {
        return retypeFrom(oldVersion, requireRecord(), field);
    }

    /** The same for a field of a record inside this one. */
    public RecordRules<R> retypeFrom(int oldVersion, Class<? extends Record> inner, String field) {
        return add(oldVersion, new Change.Retype(inner, field));
    }

    /**
     * Says that an earlier version held another record wherever this one holds {@code newType}, and converts each. If
     * {@code newType} is a sealed interface, {@code oldType} is a variant that it no longer has, under that variant's name.
     */
    public <O extends Record, N> RecordRules<R> convertFrom(
            int oldVersion, Class<O> oldType, Class<N> newType, Function<O, N> conversion) {
        StorableTypes.check(oldType);
        return add(
                oldVersion, new Change.Convert(newType, oldType, old -> (Record) conversion.apply(oldType.cast(old))));
    }

    private Class<? extends Record> requireRecord() {
        DefinitionException.unless(
                type.isRecord(),
                type.getSimpleName() + " is a sealed interface, and each of its variants has its own version."
                        + " Give it to rules.record of that variant.");
        return type.asSubclass(Record.class);
    }

    private RecordRules<R> add(int oldVersion, Change change) {
        requireRecord();
        changes.computeIfAbsent(oldVersion, any -> new ArrayList<>()).add(change);
        return this;
    }

    String name() {
        return nameOf(type);
    }

    RecordSpec build() {
        String simpleName = type.getSimpleName();
        RecordShape next = StorableTypes.check(requireRecord());
        List<RecordSpec.Version> earlier = new ArrayList<>();
        for (int old = version - 1; old >= 1; old--) {
            earlier.add(0, versionBefore(next, old));
            next = earlier.get(0).shape();
        }
        DefinitionException.unless(
                upgrades.size() + changes.size() == version - 1,
                simpleName + " has an upgrade that is not from a version below " + version + ". Raise its .version().");
        Rules.identifier("The name of " + simpleName, name());
        return RecordSpec.of(requireRecord(), nameOf(type), List.copyOf(earlier));
    }

    private RecordSpec.Version versionBefore(RecordShape next, int old) {
        String simpleName = type.getSimpleName();
        RecordSpec.Version upgrade = upgrades.get(old);
        List<Change> steps = changes.get(old);
        if (upgrade != null) {
            DefinitionException.unless(
                    steps == null,
                    simpleName + " has both an upgradeFrom and single changes for version " + old + ". Keep one sort.");
            return upgrade;
        }
        if (steps == null) {
            throw new DefinitionException(simpleName + " is at version " + version + " but cannot read version " + old
                    + ". Add .upgradeFrom(" + old + ", OldRecord.class, old -> new " + simpleName + "(...)).");
        }
        // A later upgradeFrom has a class of its own for the record itself.
        Class<?> self = requireNonNull(next.type());
        List<Change> placed = steps.stream()
                .map(step -> step.owner() == type ? in(self, step) : step)
                .toList();
        return new RecordSpec.Version(
                EarlierShape.before(placed, next, "Version " + (old + 1) + " of " + simpleName), null, placed);
    }

    private static Change in(Class<?> owner, Change change) {
        if (change instanceof Change.Rename rename) {
            return new Change.Rename(owner, rename.from(), rename.to());
        } else if (change instanceof Change.Drop drop) {
            return new Change.Drop(owner, drop.field());
        }
        return change instanceof Change.Retype retype ? new Change.Retype(owner, retype.field()) : change;
    }

    /** The name under which records of this class are stored and sent. */
    @ApiStatus.Internal
    public static String nameOf(Class<?> type) {
        RecordName name = type.getAnnotation(RecordName.class);
        return name == null ? type.getSimpleName() : name.value();
    }
}
