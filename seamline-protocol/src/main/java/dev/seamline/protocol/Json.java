package dev.seamline.protocol;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jetbrains.annotations.ApiStatus;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** The two ways in which game records are read, and the one in which they are written. */
@ApiStatus.Internal
public final class Json {
    /** Writes records, and reads those that another build may have written: unknown and missing fields pass. */
    public static final JsonMapper LENIENT = builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    /** Reads what a client sent: a misspelt, repeated or mistyped field is an error. A missing one is for the caller to find. */
    public static final JsonMapper STRICT = builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .addModule(StrictNumbers.module())
            .build();

    private Json() {}

    /** Any value as JSON. Going through bytes escapes half of a surrogate pair, which no database would keep. */
    public static String write(Object value) {
        return new String(LENIENT.writeValueAsBytes(value), StandardCharsets.UTF_8);
    }

    /** A game's record as JSON. Throws if it holds a NaN or an infinity. */
    public static String writeRecord(Record value) {
        return requireFinite(value, write(value));
    }

    /** Returns a record's JSON, or throws if the record holds a NaN or an infinity. */
    public static String requireFinite(Record value, String json) {
        String found = NonFiniteFinder.in(value, json);
        if (found != null) {
            throw new IllegalArgumentException(value.getClass().getSimpleName() + found
                    + ", which JSON cannot hold. Use a finite number, or an Optional for none.");
        }
        return json;
    }

    /** Whether a record, given its JSON, holds no NaN and no infinity. */
    public static boolean isFinite(Record value, String json) {
        return NonFiniteFinder.in(value, json) == null;
    }

    /** False only if a value with this JSON surely holds no NaN and no infinity. */
    public static boolean mayBeNonFinite(String json) {
        return json.contains("NaN\"") || json.contains("Infinity\"");
    }

    private static JsonMapper.Builder builder() {
        JsonFactory factory = JsonFactory.builder()
                // Seamline's threads are few and last, and the shared pool costs as much as writing a small record.
                .recyclerPool(JsonRecyclerPools.threadLocalPool())
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(WireLimits.JSON_DEPTH)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(WireLimits.JSON_DEPTH)
                        .build())
                .build();
        return JsonMapper.builder(factory)
                // Only a record's components are its data: helper methods named getX or isX are not.
                .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
                .annotationIntrospector(new StoredComponents())
                .addModule(EmptyWhenAbsent.module())
                .addModule(Discriminators.module())
                .addModule(Decimals.module())
                // An enum's name lasts. Its toString() and its position do not.
                .disable(EnumFeature.WRITE_ENUMS_USING_TO_STRING, EnumFeature.READ_ENUMS_USING_TO_STRING)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                // A HashSet of enums has another order in each JVM, which would lead a replay astray.
                .addModule(new SimpleModule("OrderedSets").addAbstractTypeMapping(Set.class, LinkedHashSet.class))
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
    }
}
