package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.Goods;
import org.jetbrains.annotations.ApiStatus;

/** A unique item as its holder's row has it. The lock is no part of {@link Goods}, so it cannot travel or be sent in. */
@ApiStatus.Internal
public record StoredItem(
        String type,
        int version,
        String json,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean locked) {
    public Goods.ItemData data() {
        return new Goods.ItemData(type, version, json);
    }
}
