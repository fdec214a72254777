package dev.seamline.api.spec;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A checked definition. */
public record GameSpec(
        String name,
        String version,
        int tickMs,
        @Nullable Long logoutMs,
        @Nullable WorldSpec world,
        List<KindSpec> kinds,
        Map<Class<?>, RecordSpec> records,
        Set<String> retired) {}
