package dev.seamline.core.state;

import dev.seamline.api.Goods;
import dev.seamline.core.model.Encoded;
import dev.seamline.core.model.Invariant;
import dev.seamline.protocol.Json;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectReader;

/** What an entity holds. Immutable, so a rollback is just not keeping the new one. */
@ApiStatus.Internal
public final class WalletState implements Encoded {
    public static final WalletState EMPTY = new WalletState(new TreeMap<>(), new TreeMap<>(), Map.of());

    private static final ObjectReader BALANCES = Json.STRICT.readerFor(new TypeReference<TreeMap<String, Long>>() {});
    private static final ObjectReader PENDING =
            Json.STRICT.readerFor(new TypeReference<TreeMap<String, BigInteger>>() {});

    private final SortedMap<String, Long> balances;
    /** Goods that could be neither refused nor held. They move into the balances as room comes free. */
    private final SortedMap<String, BigInteger> pending;
    /** The data of the unique items, held or pending. */
    private final Map<String, Goods.ItemData> items;

    private @Nullable String json;

    private WalletState(
            SortedMap<String, Long> balances,
            SortedMap<String, BigInteger> pending,
            Map<String, Goods.ItemData> items) {
        this.balances = balances;
        this.pending = pending;
        this.items = items;
    }

    /** Reads a row's goods. Throws if they are not goods. */
    public static WalletState read(String balancesJson, String pendingJson, Map<String, Goods.ItemData> items) {
        WalletState wallet = new WalletState(BALANCES.readValue(balancesJson), PENDING.readValue(pendingJson), items);
        return wallet.goods().isEmpty() && wallet.pending.isEmpty() ? EMPTY : wallet;
    }

    /** The balances, encoded when a row first needs them: most of an entity's rows have the wallet of the last. */
    @Override
    public String json() {
        if (json == null) {
            json = Json.write(balances);
        }
        return json;
    }

    public String pendingJson() {
        return pending.isEmpty() ? "{}" : Json.write(pending);
    }

    public Map<String, Long> balances() {
        return Collections.unmodifiableMap(balances);
    }

    public Map<String, BigInteger> pending() {
        return Collections.unmodifiableMap(pending);
    }

    public Map<String, Goods.ItemData> items() {
        return items;
    }

    public Goods goods() {
        return withData(balances);
    }

    /** These amounts, with this wallet's own data for each item: what a handler or a client says of one never counts. */
    public Goods withData(Map<String, Long> amounts) {
        return new Goods(amounts, items);
    }

    public long balance(String asset) {
        return balances.getOrDefault(asset, 0L);
    }

    public boolean isEmpty() {
        return balances.isEmpty() && pending.isEmpty();
    }

    public boolean hasPending() {
        return !pending.isEmpty();
    }

    /** Whether the balances can hold all of these goods. */
    public boolean hasRoomFor(Goods goods, int maxAssets) {
        int assets = balances.size();
        for (Map.Entry<String, Long> good : goods.amounts().entrySet()) {
            long balance = balance(good.getKey());
            if ((balance == 0 && ++assets > maxAssets) || good.getValue() > Goods.MAX_AMOUNT - balance) {
                return false;
            }
        }
        return true;
    }

    /** Adds goods. What does not fit becomes pending. */
    public WalletState plus(Goods goods, int maxAssets) {
        if (goods.isEmpty()) {
            return this;
        }
        WalletState next = copy(goods.items().isEmpty() ? items : new TreeMap<>(items));
        if (!goods.items().isEmpty()) {
            next.items.putAll(goods.items());
        }
        goods.amounts().forEach((asset, amount) -> {
            long rest = amount - next.fill(asset, amount, maxAssets);
            if (rest > 0) {
                next.pending.merge(asset, BigInteger.valueOf(rest), BigInteger::add);
            }
        });
        return next;
    }

    /** Takes goods that are there, and fills the room from what is pending. */
    public WalletState minus(Goods goods, int maxAssets) {
        if (goods.isEmpty()) {
            return this;
        }
        WalletState next = copy(items.isEmpty() ? items : new TreeMap<>(items));
        goods.amounts().forEach((asset, amount) -> {
            long left = balance(asset) - amount;
            Invariant.check(left >= 0, "no balance is negative");
            next.balances.compute(asset, (any, was) -> left == 0 ? null : left);
        });
        if (!items.isEmpty()) {
            next.items.keySet().removeAll(goods.amounts().keySet());
        }
        next.refill(maxAssets);
        return next;
    }

    /** Fills the room that a larger bag or a raised limit has made. Returns this very wallet if there is none. */
    public WalletState refilled(int maxAssets) {
        WalletState next = copy(items);
        next.refill(maxAssets);
        return next.balances.equals(balances) ? this : next;
    }

    /** The part of these goods that is held. */
    public Goods asMuchAsHeld(Goods goods) {
        Map<String, Long> held = new TreeMap<>(goods.amounts());
        held.replaceAll((asset, amount) -> Math.min(amount, balance(asset)));
        held.values().removeIf(amount -> amount == 0);
        return new Goods(held);
    }

    public WalletState withItem(String id, Goods.ItemData data) {
        Map<String, Goods.ItemData> next = new TreeMap<>(items);
        next.put(id, data);
        return withItems(next);
    }

    /** The same goods, with other data for the same items. */
    public WalletState withItems(Map<String, Goods.ItemData> data) {
        return new WalletState(balances, pending, data);
    }

    private WalletState copy(Map<String, Goods.ItemData> nextItems) {
        return new WalletState(new TreeMap<>(balances), new TreeMap<>(pending), nextItems);
    }

    private void refill(int maxAssets) {
        pending.replaceAll((asset, all) -> {
            long most = all.min(BigInteger.valueOf(Goods.MAX_AMOUNT)).longValueExact();
            return all.subtract(BigInteger.valueOf(fill(asset, most, maxAssets)));
        });
        pending.values().removeIf(rest -> rest.signum() == 0);
    }

    /** Adds as much as fits to a wallet that is still being made, and returns how much that was. */
    private long fill(String asset, long amount, int maxAssets) {
        long balance = balance(asset);
        long fitting = balance == 0 && balances.size() >= maxAssets ? 0 : Math.min(amount, Goods.MAX_AMOUNT - balance);
        if (fitting > 0) {
            balances.put(asset, balance + fitting);
        }
        return fitting;
    }
}
