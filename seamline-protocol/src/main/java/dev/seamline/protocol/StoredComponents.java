package dev.seamline.protocol;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.introspect.VisibilityChecker;

/** Writes what a record holds, not what its accessors return: one that adds a bonus would add it again at each write. */
final class StoredComponents extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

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
