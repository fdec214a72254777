package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.model.Stored;
import dev.seamline.core.value.Binding;
import dev.seamline.protocol.Json;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes one type of record. Whatever it reads comes out in the present version. Safe to share between threads. */
public final class RecordCodec {
    /** A shape that the record has had, and that data or a client may still have. */
    public record KnownShape(int version, RecordShape shape) {}

    /** A few of a float's last digits, as a share of its value. */
    private static final double ROUNDING = 1e-6;

    private final RecordSpec spec;
    private final RecordShape shape;
    private final ItemUpgrader items;
    private final Binding binding;
    private final ObjectWriter writer;
    private final ObjectReader lenient;
    private final ObjectReader strict;
    /** The newest first. */
    private volatile List<KnownShape> earlier = List.of();

    public RecordCodec(RecordSpec spec, ItemUpgrader items) {
        this.spec = spec;
        this.items = items;
        shape = spec.shape();
        binding = Binding.ofRecord(spec.type());
        writer = Json.LENIENT.writerFor(spec.type());
        lenient = Json.LENIENT.readerFor(spec.type());
        strict = Json.STRICT.readerFor(spec.type());
        know(List.of());
    }

    /** Why a record could not be read, briefly. */
    public static String reason(Throwable cause) {
        if (cause instanceof JacksonException json) {
            String field = json.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            return Sizes.brief((field.isEmpty() ? "" : field + ": ") + json.getOriginalMessage());
        }
        return Sizes.brief(String.valueOf(cause.getMessage()));
    }

    /** Takes the other shapes that the store has seen, the newest first. Those that the game has declared count anyway. */
    public void know(List<KnownShape> stored) {
        Stream<KnownShape> declared =
                IntStream.range(1, spec.version()).mapToObj(version -> new KnownShape(version, spec.shapeAt(version)));
        earlier = Stream.concat(stored.stream(), declared)
                .sorted(Comparator.comparingInt(KnownShape::version).reversed())
                .toList();
    }

    public RecordSpec spec() {
        return spec;
    }

    Binding binding() {
        return binding;
    }

    public String name() {
        return spec.name();
    }

    /** Whether it has had no other shape. */
    boolean isUnchanged() {
        return earlier.isEmpty();
    }

    /** The JSON of a record that was read, and so may hold a NaN that an earlier release stored. */
    public String write(Record value) {
        return new String(writer.writeValueAsBytes(value), StandardCharsets.UTF_8);
    }

    /** Writes a record that a handler has made. One that could have been changed in place must pass its constructor again. */
    public String writeReadable(Record value) {
        String json = Json.requireFinite(value, write(value));
        readBack(json);
        return json;
    }

    /** Throws unless a record that could have been changed in place passes its constructor again, given its JSON. */
    void readBack(String json) {
        if (!spec.immutable()) {
            present(lenient.readValue(json));
        }
    }

    /** Throws unless the constructor leaves a record that it has made as it is. Each load would change that again. */
    void requireStable(Record constructed, String json) {
        Record again = present(lenient.readValue(json));
        if (!again.equals(constructed)
                && !CanonicalPayload.of(again).equals(CanonicalPayload.of(constructed))
                && !Json.LENIENT
                        .readTree(write(again))
                        .equals(RecordCodec::compareButForRounding, Json.LENIENT.readTree(json))) {
            throw new IllegalArgumentException("A constructor in " + spec.type().getSimpleName()
                    + " changes values that it has made, so each load would change them again."
                    + " Compute them in a factory method instead.");
        }
    }

    /** A constructor that normalises a vector moves its last digit each time, which adds up to nothing. */
    private static int compareButForRounding(JsonNode one, JsonNode other) {
        boolean same = (one.isFloatingPointNumber() && other.isFloatingPointNumber())
                ? Math.abs(one.doubleValue() - other.doubleValue()) <= ROUNDING * Math.abs(one.doubleValue())
                : one.equals(other);
        return same ? 0 : 1;
    }

    public Stored store(Record value) {
        return new Stored(spec.name(), spec.version(), writeReadable(value));
    }

    /** Reads stored data of this or an earlier version. Throws if it cannot. */
    public Record read(int version, String json) {
        if (version > spec.version() || version < 1) {
            throw new IllegalArgumentException(spec.name() + " is stored at version " + version
                    + ", but this build reads up to version " + spec.version() + ". Run the newer build.");
        }
        String current = items.inJson(json);
        return version == spec.version()
                ? present(lenient.readValue(current))
                : upgrade(version, Json.LENIENT.readTree(current), Json.LENIENT);
    }

    /** Stored data with the unique items in it brought up to date, and all else as it is. */
    JsonNode treeOf(String json) {
        return Json.LENIENT.readTree(items.inJson(json));
    }

    /** Reads what a client sent, which must have exactly the fields of a known shape. Throws if anything in it is amiss. */
    public Record readStrictly(String json) {
        JsonNode tree = Json.STRICT.readTree(json);
        if (!tree.isObject()) {
            throw new IllegalArgumentException(spec.name() + " must be an object.");
        }
        Mismatch mismatch = ShapeMatch.EXACT.firstIn(shape, tree);
        if (mismatch == null) {
            if (!spec.idKinds().isEmpty()) {
                IdKinds.require(spec.idKinds(), shape, tree);
            }
            return present(strict.readValue(tree));
        }
        for (KnownShape known : earlier) {
            if (ShapeMatch.EXACT.fits(known.shape(), tree)) {
                Record upgraded = upgrade(known.version(), tree, Json.STRICT);
                if (!spec.idKinds().isEmpty()) {
                    IdKinds.require(spec.idKinds(), shape, Json.LENIENT.readTree(write(upgraded)));
                }
                return upgraded;
            }
        }
        throw new IllegalArgumentException(mismatch.reason());
    }

    private Record upgrade(int from, JsonNode stored, JsonMapper mapper) {
        JsonNode tree = stored;
        IdentityHashMap<JsonNode, Class<?>> made = new IdentityHashMap<>();
        for (RecordSpec.Version old :
                spec.earlier().subList(from - 1, spec.earlier().size())) {
            if (old.upgrade() != null) {
                return present(old.upgrade()
                        .apply(present(mapper.treeToValue(
                                tree, requireNonNull(old.shape().type())))));
            }
            tree = JsonWalk.rewrite(old.shape(), tree, new VersionStep(old.changes(), mapper, made));
        }
        return present(mapper.treeToValue(tree, spec.type()));
    }

    private Record present(@Nullable Record value) {
        if (value == null) {
            throw new IllegalArgumentException(spec.name() + " must be an object, not null.");
        }
        return value;
    }
}
