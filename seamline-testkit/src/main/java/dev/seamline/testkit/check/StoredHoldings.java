package dev.seamline.testkit.check;

import dev.seamline.client.PlayerStatus;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a player's row holds of what a status shows.
 *
 * @param components those that its client is shown, as fields of a status
 * @param items the data of its unique items, held or pending
 * @param locked the IDs of those that are locked
 */
public record StoredHoldings(
        @Nullable String state,
        JsonNode components,
        Map<String, Long> balances,
        Map<String, Payload> items,
        Set<String> locked) {
    private static final ObjectReader BALANCES = Json.LENIENT.readerForMapOf(Long.class);

    public static StoredHoldings of(EntityRow row) {
        StoredRuntime runtime = StoredRuntime.of(row);
        return new StoredHoldings(
                row.content().state(), componentsOf(runtime), balancesIn(row), itemsOf(runtime), lockedIn(runtime));
    }

    static JsonNode componentsOf(StoredRuntime runtime) {
        ObjectNode shown = Json.LENIENT.createObjectNode();
        runtime.components().forEach((name, component) -> {
            if (!component.visibility().equals("SERVER")) {
                shown.set('#' + name, component.data());
            }
        });
        return shown;
    }

    static Set<String> lockedIn(StoredRuntime runtime) {
        return runtime.items().entrySet().stream()
                .filter(item -> item.getValue().locked())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    static Map<String, Long> balancesIn(EntityRow row) {
        return BALANCES.readValue(row.content().wallet());
    }

    static Map<String, Payload> itemsOf(StoredRuntime runtime) {
        Map<String, Payload> items = new HashMap<>();
        runtime.items().forEach((id, item) -> items.put(id, new Payload(item.type(), item.json())));
        return items;
    }

    /**
     * The part in which a status differs, or null if it shows just this.
     *
     * @param buildsDiffer a build leaves out the fields that it does not know, and the items that it cannot upgrade
     */
    public @Nullable String differenceFrom(PlayerStatus status, boolean buildsDiffer) {
        if (!balances.equals(status.balances())) {
            return "balances";
        }
        if (state == null || !(state.equals(status.stateJson()) || (buildsDiffer && isPartOfState(status)))) {
            return "state";
        }
        if (!hasComponentsOf(status, buildsDiffer)) {
            return "components";
        }
        for (Map.Entry<String, Payload> item : status.itemData().entrySet()) {
            if (!balances.containsKey(item.getKey()) || !item.getValue().equals(items.get(item.getKey()))) {
                return item.getKey();
            }
            if (status.isLocked(item.getKey()) != locked.contains(item.getKey())) {
                return "lock of " + item.getKey();
            }
        }
        long held = items.keySet().stream().filter(balances::containsKey).count();
        return buildsDiffer || held == status.itemData().size() ? null : "items";
    }

    /** They follow the state's own fields. */
    private boolean hasComponentsOf(PlayerStatus status, boolean buildsDiffer) {
        CharSequence text = status.text();
        int stateChars = status.stateJson().length();
        if (stateChars == text.length()) {
            return buildsDiffer || components.isEmpty();
        }
        try {
            JsonNode told = Json.LENIENT.readTree(
                    "{" + text.subSequence(stateChars == "{}".length() ? 1 : stateChars, text.length()));
            return buildsDiffer ? isPartOf(told, components) : told.equals(components);
        } catch (JacksonException e) {
            return false;
        }
    }

    private boolean isPartOfState(PlayerStatus status) {
        try {
            return isPartOf(Json.LENIENT.readTree(status.stateJson()), Json.LENIENT.readTree(state));
        } catch (JacksonException e) {
            return false;
        }
    }

    private static boolean isPartOf(JsonNode told, JsonNode stored) {
        if (told.isArray()) {
            return told.size() == stored.size()
                    && IntStream.range(0, told.size()).allMatch(i -> isPartOf(told.get(i), stored.path(i)));
        }
        return told.isObject()
                ? told.propertyStream().allMatch(field -> isPartOf(field.getValue(), stored.path(field.getKey())))
                : told.equals(stored);
    }
}
