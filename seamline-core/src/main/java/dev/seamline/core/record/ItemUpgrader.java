package dev.seamline.core.record;

import dev.seamline.api.Goods;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.protocol.Json;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Brings the data of unique items to their present shapes as they are read: in a wallet, in a message's goods, and in
 * the goods within any record. One whose upgrade fails stays as it is, and the handler that reads it fails.
 *
 * @param codecs by name, and may be filled later
 */
public record ItemUpgrader(Map<String, RecordCodec> codecs) {
    private static final String ITEM_KEY = "\"item:";

    /** Returns the very same map if no item needs it. */
    public Map<String, Goods.ItemData> upgraded(Map<String, Goods.ItemData> items, Consumer<Throwable> onFailure) {
        Map<String, Goods.ItemData> next = new TreeMap<>(items);
        next.replaceAll((id, data) -> upgraded(data, onFailure));
        return next.equals(items) ? items : next;
    }

    public Goods upgraded(Goods goods) {
        return goods.items().isEmpty() ? goods : new Goods(goods.amounts(), upgraded(goods.items(), unheard -> {}));
    }

    /** Whether a client, which knows no versions, would misread it. */
    public boolean isOutdated(Goods.ItemData data) {
        RecordCodec codec = codecs.get(data.type());
        return codec != null && data.version() < codec.spec().version();
    }

    /** Returns the very same text if no item in it needs it. */
    String inJson(String json) {
        if (!json.contains(ITEM_KEY) || codecs.values().stream().allMatch(RecordCodec::isUnchanged)) {
            return json;
        }
        JsonNode tree = Json.LENIENT.readTree(json);
        return upgradeWithin(tree) ? Json.write(tree) : json;
    }

    /** It goes by how {@link Goods} are written, so it also finds those in a record whose shape is not known. */
    private boolean upgradeWithin(JsonNode node) {
        boolean changed = false;
        for (JsonNode child : node) {
            changed |= upgradeWithin(child);
        }
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            if (Goods.isItem(entry.getKey())
                    && entry.getValue() instanceof ObjectNode item
                    && ShapeMatch.EXACT.fits(RecordShape.of(Goods.ItemData.class), item)) {
                Goods.ItemData data = Json.LENIENT.treeToValue(item, Goods.ItemData.class);
                Goods.ItemData next = upgraded(data, unheard -> {});
                item.put("version", next.version()).put("json", next.json());
                changed |= !next.equals(data);
            }
        }
        return changed;
    }

    private Goods.ItemData upgraded(Goods.ItemData data, Consumer<Throwable> onFailure) {
        RecordCodec codec = codecs.get(data.type());
        if (codec == null
                || codec.isUnchanged()
                || data.version() > codec.spec().version()) {
            return data;
        }
        try {
            State present = State.read(codec, data.version(), data.json());
            return new Goods.ItemData(data.type(), present.version(), present.json());
        } catch (Throwable e) {
            onFailure.accept(e);
            return data;
        }
    }
}
