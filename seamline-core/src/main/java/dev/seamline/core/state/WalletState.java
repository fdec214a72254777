package dev.seamline.core.state;

import dev.seamline.api.Goods;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.SortedRope;
import dev.seamline.protocol.Json;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectReader;

/** What an entity holds. Immutable, so a rollback is just not keeping the new one. A change costs the same however full it is. */
@ApiStatus.Internal
public final class WalletState {
    /** Unique items go last, so that the amounts, which change most often, are together at the start. */
    private static final Comparator<String> ITEMS_LAST = (one, other) -> {
        int byKind = Boolean.compare(Goods.isItem(one), Goods.isItem(other));
        return byKind == 0 ? one.compareTo(other) : byKind;
    };

    private static final SortedRope<String> NONE = SortedRope.object(Comparator.<String>naturalOrder());
    public static final WalletState EMPTY = new WalletState(SortedRope.object(ITEMS_LAST), NONE, NONE);

    private static final int MOST_HEAD_CHARS = 256;
    private static final BigInteger MAX_AMOUNT = BigInteger.valueOf(Goods.MAX_AMOUNT);
    private static final Leaf ONE = new Leaf(1L, "1");
    private static final ObjectReader BALANCES = Json.STRICT.readerFor(new TypeReference<Map<String, Long>>() {});
    private static final ObjectReader PENDING = Json.STRICT.readerFor(new TypeReference<Map<String, BigInteger>>() {});

    private final SortedRope<String> balances;

    /** Goods that could be neither refused nor held. They move into the balances as room comes free. */
    private final SortedRope<String> pending;

    /** The data of the unique items, held or pending. */
    private final SortedRope<String> items;

    private @Nullable Goods goods;

    private WalletState(SortedRope<String> balances, SortedRope<String> pending, SortedRope<String> items) {
        this.balances = balances;
        this.pending = pending;
        this.items = items;
    }

    /** Reads a row's goods. Throws if they are not goods. */
    public static WalletState read(String balancesJson, String pendingJson, Map<String, StoredItem> items) {
        WalletState read = EMPTY;
        for (Map.Entry<String, StoredItem> item : items.entrySet()) {
            read = read.withItem(
                    item.getKey(),
                    Item.of(item.getValue().data(), item.getValue().locked()));
        }
        return read.withAmounts(balancesJson, pendingJson);
    }

    /** Its items' data, with the amounts of a row. Throws if they are not goods. */
    public WalletState withAmounts(String balancesJson, String pendingJson) {
        Map<String, Long> held = BALANCES.readValue(balancesJson);
        Draft next = new Draft(new WalletState(EMPTY.balances, NONE, items));
        new Goods(held).amounts().forEach(next::setBalance);
        PENDING.<Map<String, BigInteger>>readValue(pendingJson).forEach(next::setPending);
        for (String id : items.parts().keySet()) {
            if (!held.containsKey(id) && !next.pending.parts().containsKey(id)) {
                next.items = next.items.without(id);
            }
        }
        return next.done().isEmpty() ? EMPTY : next.done();
    }

    /** The {@code wallet} column. */
    public SortedRope<String> balancesText() {
        return balances;
    }

    /** How much of that is amounts, if they are few enough to stay in the row. */
    public static int headChars(Rope balancesText) {
        return Math.max(
                0,
                balancesText
                        .subSequence(0, Math.min(MOST_HEAD_CHARS, balancesText.length()))
                        .indexOf(",\"item:"));
    }

    /** The {@code pending} column. */
    public Rope pendingText() {
        return pending;
    }

    /** The {@code items} of the {@code runtime} column. */
    public SortedRope<String> itemsText() {
        return items;
    }

    public Map<String, Long> balances() {
        return balances.values(Long.class);
    }

    public Map<String, BigInteger> pending() {
        return pending.values(BigInteger.class);
    }

    public Map<String, Goods.ItemData> items() {
        return items.values(Goods.ItemData.class);
    }

    /** A unique item, if it is among the balances. */
    public @Nullable Item held(String id) {
        // Data is kept only for what is held or pending, and most wallets have nothing pending.
        return pending.parts().containsKey(id) ? null : (Item) items.parts().get(id);
    }

    public boolean isLocked(String asset) {
        return Goods.isItem(asset) && items.parts().get(asset) instanceof Item item && item.isLocked();
    }

    /** Returns this very wallet if it has no lock. */
    public WalletState unlocked() {
        WalletState next = this;
        for (Map.Entry<String, Rope> each : items.parts().entrySet()) {
            if (each.getValue() instanceof Item item && item.isLocked()) {
                next = next.withItem(each.getKey(), item.withLock(false));
            }
        }
        return next;
    }

    public Goods goods() {
        if (goods == null) {
            goods = withData(balances());
        }
        return goods;
    }

    /** These amounts, with this wallet's own data for each item: what a handler or a client says of one never counts. */
    public Goods withData(Map<String, Long> amounts) {
        Map<String, Goods.ItemData> data = new HashMap<>();
        for (String asset : amounts.keySet()) {
            if (Goods.isItem(asset) && items.parts().get(asset) instanceof Item item) {
                data.put(asset, item.data());
            }
        }
        return new Goods(amounts, data);
    }

    public long balance(String asset) {
        return amountIn(balances, asset);
    }

    private static long amountIn(SortedRope<String> balances, String asset) {
        return balances.parts().get(asset) instanceof Leaf amount ? (Long) amount.value() : 0;
    }

    public boolean isEmpty() {
        return balances.parts().isEmpty() && !hasPending();
    }

    public boolean hasPending() {
        return !pending.parts().isEmpty();
    }

    /** Whether the balances can hold all of these goods. */
    public boolean hasRoomFor(Goods more, int maxAssets) {
        int assets = balances.parts().size();
        for (Map.Entry<String, Long> good : more.amounts().entrySet()) {
            long balance = balance(good.getKey());
            if ((balance == 0 && ++assets > maxAssets) || good.getValue() > Goods.MAX_AMOUNT - balance) {
                return false;
            }
        }
        return true;
    }

    /** Adds goods. What does not fit becomes pending. */
    public WalletState plus(Goods more, int maxAssets) {
        if (more.isEmpty()) {
            return this;
        }
        Draft next = new Draft(withItems(more.items()));
        more.amounts().forEach((asset, amount) -> {
            long rest = amount - next.fill(asset, amount, maxAssets);
            if (rest > 0) {
                next.setPending(asset, next.pendingOf(asset).add(BigInteger.valueOf(rest)));
            }
        });
        return next.done();
    }

    /** Takes goods that are there, and fills the room from what is pending. */
    public WalletState minus(Goods less, int maxAssets) {
        if (less.isEmpty()) {
            return this;
        }
        Draft next = new Draft(this);
        less.amounts().forEach((asset, amount) -> {
            long left = balance(asset) - amount;
            Invariant.check(left >= 0, "no balance is negative");
            next.setBalance(asset, left);
            next.items = next.items.without(asset);
        });
        if (hasPending()) {
            next.fillSlots(maxAssets);
            less.amounts().keySet().forEach(asset -> next.refill(asset, maxAssets));
        }
        return next.done();
    }

    /** Fills the room that a larger bag or a raised limit has made. Returns this very wallet if there is none. */
    public WalletState refilled(int maxAssets) {
        Draft next = new Draft(this);
        next.fillSlots(maxAssets);
        balances.parts().keySet().forEach(asset -> next.refill(asset, maxAssets));
        return next.balances == balances ? this : next.done();
    }

    /** The part of these goods that is held. */
    public Goods asMuchAsHeld(Goods wanted) {
        Map<String, Long> held = new TreeMap<>(wanted.amounts());
        held.replaceAll((asset, amount) -> Math.min(amount, balance(asset)));
        return Goods.withoutZeros(held);
    }

    public WalletState withItem(String id, Item item) {
        return new WalletState(balances, pending, items.with(id, item));
    }

    /** The same amounts and locks, with this data for some items. Returns this very wallet if it has all of that. */
    public WalletState withItems(Map<String, Goods.ItemData> data) {
        WalletState next = this;
        for (Map.Entry<String, Goods.ItemData> each : data.entrySet()) {
            if (!(items.parts().get(each.getKey()) instanceof Item was
                    && was.data().equals(each.getValue()))) {
                next = next.withItem(each.getKey(), Item.of(each.getValue(), isLocked(each.getKey())));
            }
        }
        return next;
    }

    /** A wallet that is still being made. */
    private static final class Draft {
        SortedRope<String> balances;
        SortedRope<String> pending;
        SortedRope<String> items;

        Draft(WalletState from) {
            balances = from.balances;
            pending = from.pending;
            items = from.items;
        }

        WalletState done() {
            return new WalletState(balances, pending, items);
        }

        void setBalance(String asset, long amount) {
            balances =
                    amount == 0 ? balances.without(asset) : balances.with(asset, amount == 1 ? ONE : new Leaf(amount));
        }

        BigInteger pendingOf(String asset) {
            return pending.parts().get(asset) instanceof Leaf amount ? (BigInteger) amount.value() : BigInteger.ZERO;
        }

        void setPending(String asset, BigInteger amount) {
            pending = amount.signum() == 0
                    ? pending.without(asset)
                    : pending.with(asset, new Leaf(amount, amount.toString()));
        }

        /** Adds as much as fits, and returns how much that was. */
        long fill(String asset, long amount, int maxAssets) {
            long balance = amountIn(balances, asset);
            long fitting = balance == 0 && balances.parts().size() >= maxAssets
                    ? 0
                    : Math.min(amount, Goods.MAX_AMOUNT - balance);
            if (fitting > 0) {
                setBalance(asset, balance + fitting);
            }
            return fitting;
        }

        void refill(String asset, int maxAssets) {
            BigInteger all = pendingOf(asset);
            long moved = fill(asset, all.min(MAX_AMOUNT).longValueExact(), maxAssets);
            if (moved > 0) {
                setPending(asset, all.subtract(BigInteger.valueOf(moved)));
            }
        }

        /** Gives the free slots to the pending assets, by their names. */
        void fillSlots(int maxAssets) {
            Iterator<String> waiting = pending.parts().keySet().iterator();
            while (balances.parts().size() < maxAssets && waiting.hasNext()) {
                refill(waiting.next(), maxAssets);
            }
        }
    }
}
