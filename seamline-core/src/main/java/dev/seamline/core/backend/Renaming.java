package dev.seamline.core.backend;

import dev.seamline.api.EntityId;
import dev.seamline.protocol.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;

/** Replaces an entity's ID in stored JSON, where it may lie in JSON that is itself held as a string. */
@ApiStatus.Internal
public final class Renaming {
    /** An event's JSON inside a row is one level down, and an item's data inside that event is two. */
    private static final int MAX_NESTING = 4;

    private Renaming() {}

    /** The ID as a whole JSON string, at each depth of nesting. */
    public static List<String> spellings(EntityId id) {
        return Stream.iterate(Json.write(id), outer -> {
                    String quoted = Json.write(outer);
                    return quoted.substring(1, quoted.length() - 1);
                })
                .limit(MAX_NESTING)
                .toList();
    }

    public static String in(String json, EntityId from, EntityId to) {
        List<String> before = spellings(from);
        List<String> after = spellings(to);
        String renamed = json;
        for (int depth = 0; depth < MAX_NESTING; depth++) {
            renamed = renamed.replace(before.get(depth), after.get(depth));
        }
        return renamed;
    }
}
