package dev.seamline.api;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.seamline.api.EntityId.Names;
import dev.seamline.api.spec.Shape;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Whole, positive amounts of assets. A unique item is an asset of which there is one, named by its ID.
 *
 * @param amounts by asset, in the order of their names
 * @param items the data of the unique items among them. Seamline fills it in when goods leave a wallet
 */
@Shape.Is(Shape.Scalar.GOODS)
public record Goods(Map<String, Long> amounts, Map<String, ItemData> items) {
    /** The largest amount and the largest balance: every JSON reader holds it exactly. */
    public static final long MAX_AMOUNT = (1L << 53) - 1;

    public static final Goods NONE = new Goods(Map.of());

    private static final String ITEM_PREFIX = "item:";

    /** A unique item's record at rest, under its lasting name and its version. A game reads it with {@link Wallet#items}. */
    public record ItemData(String type, int version, String json) {}

    public Goods {
        // Only this class makes such a map, and has checked it.
        if (!(amounts instanceof AssetMap<Long>)) {
            InvalidValueException.requirePresent("A map of amounts", amounts).forEach(Goods::check);
            amounts = amounts.size() < 2 ? Map.copyOf(amounts) : AssetMap.of(amounts);
        }
        if (items.isEmpty()) {
            items = Map.of();
        } else if (!(items instanceof AssetMap<ItemData> known && known.isListedIn(amounts))) {
            // Data without its item would come back from JSON as the item itself.
            items = new TreeMap<>(items);
            items.keySet().retainAll(amounts.keySet());
            items.keySet().removeIf(asset -> !isItem(asset));
            items = items.size() < 2 ? Map.copyOf(items) : AssetMap.of(items);
        }
    }

    public Goods(Map<String, Long> amounts) {
        this(amounts, Map.of());
    }

    public static Goods of(String asset, long amount) {
        return new Goods(Map.of(InvalidValueException.requirePresent("An asset's name", asset), amount));
    }

    /**
     * Goods from amounts that are worked out and may come to 0, such as a loser's reward. Everywhere else 0 is refused, so
     * that a client cannot pay or offer nothing.
     */
    public static Goods withoutZeros(Map<String, Long> amounts) {
        Map<String, Long> rest = new HashMap<>(InvalidValueException.requirePresent("A map of amounts", amounts));
        rest.values().removeIf(Long.valueOf(0)::equals);
        return new Goods(rest);
    }

    /** One unique item, by the ID that {@link Wallet#mint} returned. */
    public static Goods item(String id) {
        return of(id, 1);
    }

    public static boolean isItem(String asset) {
        return asset.startsWith(ITEM_PREFIX);
    }

    /** For the engine. A game gets an item's ID from {@link Wallet#mint}. */
    public static String itemId(String type, String uniqueName) {
        return ITEM_PREFIX + type + ':' + uniqueName;
    }

    /** These goods and some more. */
    public Goods and(String asset, long amount) {
        return and(of(asset, amount));
    }

    public Goods and(Goods more) {
        InvalidValueException.requirePresent("A set of goods", more);
        Map<String, Long> sum = AssetMap.of(amounts).plus(more.amounts, (asset, first, second) -> {
            check(asset, first + second);
            return first + second;
        });
        return new Goods(
                sum,
                AssetMap.of(items)
                        .plus(more.items, (id, first, second) -> second)
                        .listedIn(sum));
    }

    /** What is left of these goods without as many of some others as they hold. */
    public Goods without(Goods less) {
        if (InvalidValueException.requirePresent("A set of goods", less).isEmpty()) {
            return this;
        }
        Map<String, Long> left = new TreeMap<>(amounts);
        left.replaceAll((asset, amount) -> amount - less.amount(asset));
        left.values().removeIf(amount -> amount <= 0);
        return new Goods(left, items);
    }

    /** The amount of one asset, or 0. */
    public long amount(String asset) {
        return amounts.getOrDefault(InvalidValueException.requirePresent("An asset's name", asset), 0L);
    }

    public boolean isEmpty() {
        return amounts.isEmpty();
    }

    /** Returns these goods if they can be made from nothing, which a unique item cannot. */
    public Goods requireNoItems() {
        for (String asset : amounts.keySet()) {
            if (isItem(asset)) {
                throw new InvalidValueException(
                        asset + " is the name of a unique item, which only mint can make.", asset);
            }
        }
        return this;
    }

    /** A class of its own, since Jackson would set up a serializer each time for a {@code JsonValue} that is a map. */
    static final class Entries {
        @JsonAnyGetter
        final Map<String, Object> byAsset;

        Entries(Map<String, Object> byAsset) {
            this.byAsset = byAsset;
        }
    }

    /** As JSON, each asset has its amount, or its data if it is a unique item that carries some. */
    @JsonValue
    Entries toJson() {
        Map<String, Object> json = new TreeMap<>(amounts);
        json.putAll(items);
        return new Entries(json);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Goods fromJson(Map<String, Object> json) {
        Map<String, Long> amounts = new TreeMap<>();
        Map<String, ItemData> items = new TreeMap<>();
        json.forEach((asset, value) -> {
            if (value instanceof Integer || value instanceof Long) {
                amounts.put(asset, ((Number) value).longValue());
            } else if (isItem(asset)
                    && value instanceof Map<?, ?> data
                    && data.get("type") instanceof String type
                    && data.get("version") instanceof Integer version
                    && data.get("json") instanceof String text) {
                amounts.put(asset, 1L);
                items.put(asset, new ItemData(type, version, text));
            } else {
                throw new IllegalArgumentException(
                        "An amount of " + asset + " must be a whole number from 1 to " + MAX_AMOUNT + ".");
            }
        });
        return new Goods(amounts, items);
    }

    private static void check(String asset, @Nullable Long amount) {
        Names.check("An asset's name", asset);
        if (amount == null || amount < 1 || amount > MAX_AMOUNT) {
            throw new InvalidValueException(
                    "An amount of " + asset + " must be 1 to " + MAX_AMOUNT + ", but is " + amount + ".", amount);
        }
    }

    @Override
    public String toString() {
        return amounts.toString();
    }
}
