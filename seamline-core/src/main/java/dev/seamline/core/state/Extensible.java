package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A stored object to which a later release may add fields. In a rolling upgrade an entity passes between old and new
 * servers, so this release writes back the fields that it does not know. What an {@code is} method writes has no
 * field, so its class must ignore it when reading, or it would be kept as unknown and written twice.
 */
abstract class Extensible {
    private @Nullable Map<String, JsonNode> unknown;

    @JsonAnySetter
    final void keep(String name, JsonNode value) {
        if (unknown == null) {
            unknown = new TreeMap<>();
        }
        unknown.put(name, value);
    }

    @JsonAnyGetter
    final @Nullable Map<String, JsonNode> unknown() {
        return unknown;
    }
}
