package dev.seamline.api.spec;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A game's settings and records, checked. */
public record GameSpec(
        String name,
        String version,
        int tickMs,
        @Nullable Long logoutMs,
        Map<Class<?>, RecordSpec> records,
        Set<String> retired,
        List<ContentSpec> content) {}
