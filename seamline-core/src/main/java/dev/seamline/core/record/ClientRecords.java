package dev.seamline.core.record;

import dev.seamline.api.RecordRules;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.ShapeRow;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The records that handlers give to clients and to other systems. A game's definition need not mention them, so they
 * are first seen here: this keeps their names apart, notes the shapes of those that are stored, and brings the stored
 * ones up to date. Safe to share between threads.
 */
public final class ClientRecords {
    /** The version of a stored event that has the name of another record, whose upgrades are not its own. */
    private static final int UNVERSIONED = -1;

    /** The version of an event or a result that format 1 stored. */
    private static final int UNKNOWN_VERSION = 0;

    /**
     * What the store knew when this build started.
     *
     * @param generation of this build; 0 if there is no store
     * @param rows all that this build is not older than
     * @param readers by the class of an unmentioned record, the class that stands for it in this build
     */
    public record History(long generation, List<ShapeRow> rows, Map<String, Class<? extends Record>> readers) {}

    private record Name(String use, String name) {}

    private final Map<String, RecordCodec> codecs;
    private final ItemUpgrader items;
    private final Memo<Name, Class<?>> users = new Memo<>();
    private final Memo<Class<?>, Stored> eventTags = new Memo<>();
    private final Memo<Class<?>, Stored> resultTags = new Memo<>();
    private final Memo<String, String> presentNames = new Memo<>();
    private volatile List<ShapeRow> unrecorded = List.of();
    private volatile History history = new History(0, List.of(), Map.of());

    /** {@code codecs} is by name. */
    public ClientRecords(Map<String, RecordCodec> codecs, ItemUpgrader items) {
        this.codecs = codecs;
        this.items = items;
    }

    public void know(History stored) {
        history = stored;
    }

    /** The shapes that were seen here and that the store may lack. */
    public List<ShapeRow> unrecorded() {
        return unrecorded;
    }

    public synchronized void recorded(List<ShapeRow> rows) {
        unrecorded = unrecorded.stream().filter(row -> !rows.contains(row)).toList();
    }

    /** A record that goes out under its name. Throws if another class has gone out under it for the same use. */
    public Payload named(String use, Record value) {
        Payload payload = Payload.of(value);
        Class<?> first = users.get(new Name(use, payload.type()), value::getClass);
        if (first != value.getClass()) {
            throw new IllegalArgumentException(value.getClass().getName() + " and " + first.getName() + " are both "
                    + use + "s named " + payload.type() + ", so each would be read as the other."
                    + " Give one another name with @RecordName(\"...\").");
        }
        return payload;
    }

    public Stored event(Record value) {
        Payload payload = named("event", value);
        return tagged(eventTags.get(value.getClass(), () -> eventTag(value.getClass())), payload.json());
    }

    /** A result that is kept under a once-only key, or sent as an ask's reply. */
    public Stored result(Class<? extends Record> type, String json) {
        return tagged(resultTags.get(type, () -> resultTag(type)), json);
    }

    /** A build that does not mention a result's record names it by its class. This one may mention it, and handle it. */
    public Stored underPresentName(Stored result) {
        String name = codecs.containsKey(result.type())
                ? result.type()
                : presentNames.get(result.type(), () -> presentNameOf(result.type()));
        return name.equals(result.type()) ? result : new Stored(name, result.version(), result.json());
    }

    private String presentNameOf(String javaClass) {
        return codecs.values().stream()
                .filter(codec -> Stream.of(
                                codec.spec().type(), codec.spec().shapeAt(1).type())
                        .anyMatch(type -> type != null && type.getName().equals(javaClass)))
                .map(RecordCodec::name)
                .min(String::compareTo)
                .orElse(javaClass);
    }

    private static Stored tagged(Stored tag, String json) {
        return new Stored(tag.type(), tag.version(), json);
    }

    private Stored eventTag(Class<? extends Record> type) {
        String name = RecordRules.nameOf(type);
        RecordCodec codec = codecs.get(name);
        if (codec != null && codec.spec().type() == type) {
            return new Stored(name, codec.spec().version(), "");
        }
        if (codec == null) {
            requireReadsEarlierEvents(name, type);
        }
        note(type, codec == null ? ShapeRow.Role.EVENT : ShapeRow.Role.UNNAMED);
        return new Stored(name, codec == null ? 1 : UNVERSIONED, "");
    }

    /** The start has checked the classes that it found by name, but not one that has moved, or is a second of its name. */
    private void requireReadsEarlierEvents(String name, Class<? extends Record> type) {
        for (ShapeRow row : history.rows()) {
            if (row.role() == ShapeRow.Role.EVENT
                    && row.name().equals(name)
                    && !ShapeDiff.between(ShapeJson.read(row.shape()), RecordShape.of(type))
                            .isEmpty()) {
                throw new IllegalArgumentException("Events named " + name + " were stored from " + row.javaClass()
                        + ", and would be misread as " + type.getName() + ". If that is another record, give it another"
                        + " name with @RecordName(\"...\"). If it is the same, add rules.record("
                        + type.getSimpleName() + ".class), and the next start says how to upgrade it.");
            }
        }
    }

    private Stored resultTag(Class<? extends Record> type) {
        RecordCodec codec = codecOf(type);
        if (codec != null) {
            return new Stored(codec.name(), codec.spec().version(), "");
        }
        note(type, ShapeRow.Role.UNNAMED);
        return new Stored(type.getName(), 1, "");
    }

    private @Nullable RecordCodec codecOf(Class<?> type) {
        RecordCodec codec = codecs.get(RecordRules.nameOf(type));
        return codec != null && codec.spec().type() == type ? codec : null;
    }

    private synchronized void note(Class<? extends Record> type, ShapeRow.Role role) {
        History known = history;
        ShapeRow row = rowOf(type, role).placed(0, known.generation());
        if (known.generation() > 0 && known.rows().stream().noneMatch(row::repeats)) {
            unrecorded = Stream.concat(unrecorded.stream(), Stream.of(row))
                    .distinct()
                    .toList();
        }
    }

    /** The row for a record that the definition does not mention. */
    public static ShapeRow rowOf(Class<? extends Record> type, ShapeRow.Role role) {
        return new ShapeRow(
                0, 0, RecordRules.nameOf(type), 1, role, type.getName(), ShapeJson.write(RecordShape.of(type)));
    }

    /** A stored event as a handler would make it today. Throws if its upgrade fails. */
    public Stored upgradedEvent(Stored event) {
        RecordCodec codec = event.version() == UNVERSIONED ? null : codecs.get(event.type());
        if (codec == null) {
            Class<? extends Record> type = history.rows().stream()
                    .filter(row ->
                            row.role() == ShapeRow.Role.EVENT && row.name().equals(event.type()))
                    .map(row -> history.readers().get(row.javaClass()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            return tagged(event, filled(type, event.json()));
        }
        if (event.version() > codec.spec().version() || (codec.isUnchanged() && event.version() == 1)) {
            return tagged(event, items.inJson(event.json()));
        }
        JsonNode tree = Json.LENIENT.readTree(event.json());
        int version = event.version() == UNKNOWN_VERSION ? versionByFields(codec, tree) : event.version();
        if (version == UNKNOWN_VERSION || !ShapeMatch.STORED.fits(codec.spec().shapeAt(version), tree)) {
            return tagged(event, items.inJson(event.json()));
        }
        return new Stored(event.type(), codec.spec().version(), upgraded(codec, version, event.json()));
    }

    /** The result of a key's first use as a handler would make it today. Throws if its upgrade fails. */
    public String upgradedResult(UsedKey key) {
        if (key.result().isEmpty()) {
            return "";
        } else if (key.resultVersion() == UNKNOWN_VERSION) {
            return withEveryReading(key.result());
        }
        return upgradedResult(new Stored(key.resultType(), key.resultVersion(), key.result()));
    }

    /** Likewise for what {@link #result} has made. */
    public String upgradedResult(Stored result) {
        Class<? extends Record> type = history.readers().get(result.type());
        RecordCodec codec = type == null ? codecs.get(underPresentName(result).type()) : codecOf(type);
        return codec == null || result.version() > codec.spec().version()
                ? filled(type, result.json())
                : upgraded(codec, result.version(), result.json());
    }

    /**
     * Format 1 did not store which record a result is. If it has just the fields of an earlier version of one record, it
     * gets that record's present fields beside its own, so it reads rightly even if it is another after all.
     */
    private String withEveryReading(String json) {
        ObjectNode tree = (ObjectNode) Json.LENIENT.readTree(items.inJson(json));
        List<String> readings = new ArrayList<>();
        for (RecordCodec codec : codecs.values()) {
            int version = versionByFields(codec, tree);
            if (version != UNKNOWN_VERSION
                    && version < codec.spec().version()
                    && ShapeMatch.EXACT.fits(codec.spec().shapeAt(version), tree)) {
                readings.add(upgraded(codec, version, json));
            }
        }
        return readings.size() == 1
                ? Json.write(tree.setAll((ObjectNode) Json.LENIENT.readTree(readings.get(0))))
                : items.inJson(json);
    }

    /** The newest version that has these fields, up to the one that the first build on format 2 had. */
    private int versionByFields(RecordCodec codec, JsonNode tree) {
        int newest = history.rows().stream()
                .filter(row -> row.generation() == 1 && row.name().equals(codec.name()))
                .mapToInt(ShapeRow::version)
                .max()
                .orElse(1);
        for (ShapeMatch match : ShapeMatch.values()) {
            for (int version = Math.min(newest, codec.spec().version()); version >= 1; version--) {
                if (match.fits(codec.spec().shapeAt(version), tree)) {
                    return version;
                }
            }
        }
        return UNKNOWN_VERSION;
    }

    private String upgraded(RecordCodec codec, int version, String json) {
        return version == codec.spec().version()
                ? filled(codec.spec().type(), json)
                : codec.write(codec.read(version, json));
    }

    /** Returns the very same text if it lacks no field and its items are up to date. */
    private String filled(@Nullable Class<? extends Record> type, String json) {
        String current = items.inJson(json);
        if (type == null) {
            return current;
        }
        JsonNode tree = Json.LENIENT.readTree(current);
        JsonNode full = JsonWalk.withAddedFields(RecordShape.of(type), tree.deepCopy());
        return full.equals(tree) ? current : Json.write(full);
    }
}
