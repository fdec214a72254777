package dev.seamline.protocol;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Variants;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.introspect.VisibilityChecker;
import tools.jackson.databind.jsontype.NamedType;

/**
 * Writes what a record holds, not what its accessors return: one that adds a bonus would add it again at each write.
 * Where a record stands for a sealed interface, its name comes first.
 */
final class StoredComponents extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    /** Each sealed interface is written as if it had this annotation. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = SealedShape.DISCRIMINATOR)
    private interface Named {}

    @Override
    public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated annotated) {
        return writesVariants(config, annotated)
                ? JsonTypeInfo.Value.from(Named.class.getAnnotation(JsonTypeInfo.class))
                : super.findPolymorphicTypeInfo(config, annotated);
    }

    @Override
    public @Nullable List<NamedType> findSubtypes(MapperConfig<?> config, Annotated annotated) {
        return writesVariants(config, annotated)
                ? Variants.byName(annotated.getRawType()).entrySet().stream()
                        .map(variant -> new NamedType(variant.getValue(), variant.getKey()))
                        .toList()
                : super.findSubtypes(config, annotated);
    }

    private static boolean writesVariants(MapperConfig<?> config, Annotated annotated) {
        return config instanceof SerializationConfig
                && annotated instanceof AnnotatedClass
                && Variants.areDiscriminated(annotated.getRawType());
    }

    @Override
    public VisibilityChecker findAutoDetectVisibility(
            MapperConfig<?> config, AnnotatedClass annotated, VisibilityChecker checker) {
        Class<?> type = annotated.getRawType();
        return type.isRecord() && type.getModule().isOpen(type.getPackageName(), MapperConfig.class.getModule())
                ? checker.withFieldVisibility(Visibility.ANY)
                        .withGetterVisibility(Visibility.NONE)
                        .withIsGetterVisibility(Visibility.NONE)
                : super.findAutoDetectVisibility(config, annotated, checker);
    }
}
