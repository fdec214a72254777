package dev.seamline.api.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the records that a sealed interface stands for, and their names. */
public final class Variants {
    private static final ClassValue<List<Class<? extends Record>>> RECORDS = new ClassValue<>() {
        @Override
        protected List<Class<? extends Record>> computeValue(Class<?> type) {
            List<Class<?>> leaves = leavesOf(type).distinct().toList();
            return leaves.stream().allMatch(Class::isRecord)
                    ? leaves.stream()
                            .sorted(Comparator.comparing(Variants::nameOf))
                            .<Class<? extends Record>>map(leaf -> leaf.asSubclass(Record.class))
                            .toList()
                    : List.of();
        }
    };

    /** Marks the annotation of the API whose value is a record's lasting name. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Naming {}

    private Variants() {}

    /** A record itself, or the variants of a sealed interface of records in the order of their names. Otherwise none. */
    public static List<Class<? extends Record>> of(Class<?> type) {
        return RECORDS.get(type);
    }

    /** The same, but throws if there are none. */
    public static List<Class<? extends Record>> require(Class<?> type) {
        if (of(type).isEmpty()) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " is neither a record nor a sealed interface of records. Make it one.");
        }
        return of(type);
    }

    private static Stream<Class<?>> leavesOf(Class<?> type) {
        return type.isInterface() && type.isSealed()
                ? Arrays.stream(requireNonNull(type.getPermittedSubclasses())).flatMap(Variants::leavesOf)
                : Stream.of(type);
    }

    /** Whether a field of this type is written with a discriminator. One that Jackson's annotations map is not. */
    public static boolean areDiscriminated(Class<?> type) {
        return type.isInterface() && !of(type).isEmpty() && !mapsItself(type);
    }

    private static boolean mapsItself(Class<?> type) {
        return Arrays.stream(type.getAnnotations())
                        .anyMatch(each -> each.annotationType().isAnnotationPresent(JacksonAnnotation.class))
                || Arrays.stream(type.getInterfaces()).anyMatch(Variants::mapsItself);
    }

    /** The variants by their discriminators. Throws if JSON could not tell them apart. */
    public static Map<String, Class<? extends Record>> byName(Class<?> sealed) {
        Map<String, Class<? extends Record>> byName = new LinkedHashMap<>();
        for (Class<? extends Record> variant : of(sealed)) {
            Class<?> twin = byName.put(nameOf(variant), variant);
            if (twin != null) {
                throw new IllegalArgumentException(
                        twin.getName() + " and " + variant.getName() + " are both variants of "
                                + sealed.getSimpleName() + " named " + nameOf(variant)
                                + ". Give one another name with @RecordName(\"...\").");
            }
            if (Arrays.stream(variant.getRecordComponents())
                    .anyMatch(component -> nameOf(component).equals(SealedShape.DISCRIMINATOR))) {
                throw new IllegalArgumentException(variant.getSimpleName() + " has a field " + SealedShape.DISCRIMINATOR
                        + ", which is where JSON names a variant of " + sealed.getSimpleName() + ". Rename the field.");
            }
        }
        return Collections.unmodifiableMap(byName);
    }

    static String nameOf(RecordComponent component) {
        JsonProperty named = component.getAccessor().getAnnotation(JsonProperty.class);
        return named == null || named.value().isEmpty() ? component.getName() : named.value();
    }

    private static String nameOf(Class<?> record) {
        for (Annotation annotation : record.getAnnotations()) {
            if (annotation.annotationType().isAnnotationPresent(Naming.class)) {
                try {
                    return String.valueOf(
                            annotation.annotationType().getMethod("value").invoke(annotation));
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException("A naming annotation has a value", e);
                }
            }
        }
        return record.getSimpleName();
    }
}
