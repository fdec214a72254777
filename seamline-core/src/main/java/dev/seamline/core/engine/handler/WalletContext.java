package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNullElseGet;

import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Wallet;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Variants;
import dev.seamline.core.config.Limit;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.state.Item;
import dev.seamline.core.state.WalletState;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A wallet, as a handler sees it. */
final class WalletContext implements Wallet {
    private final Transaction transaction;

    WalletContext(Transaction transaction) {
        this.transaction = transaction;
    }

    private WalletState wallet() {
        transaction.checkOpen();
        return transaction.wallet;
    }

    @Override
    public long balance(String asset) {
        return wallet().balance(InvalidValueException.requirePresent("An asset's name", asset));
    }

    @Override
    public Goods balances() {
        return wallet().goods();
    }

    @Override
    public boolean hasPending() {
        return wallet().hasPending();
    }

    @Override
    public void grant(String asset, long amount) {
        transaction.count(1);
        transaction.create(Goods.of(asset, amount).requireNoItems());
    }

    @Override
    public void spend(String asset, long amount) {
        transaction.count(1);
        transaction.burn(Goods.of(asset, amount));
    }

    @Override
    public String mint(Record data) {
        transaction.count(1);
        Goods.ItemData stored = stored(data);
        String id = Goods.itemId(stored.type(), transaction.nextName());
        transaction.create(new Goods(Map.of(id, 1L), Map.of(id, stored)));
        return id;
    }

    @Override
    public <I> Map<String, I> items(Class<I> type) {
        List<Class<? extends Record>> variants = Variants.require(type);
        // Each must be known to the game.
        variants.forEach(this::codecOf);
        WalletState then = wallet();
        return new LentItems<>(then.items().keySet(), id -> {
            Item item = then.held(id);
            RecordCodec codec = item == null
                    ? null
                    : transaction.env.rules().codecNamed(item.data().type());
            return item == null
                            || codec == null
                            || !type.isAssignableFrom(codec.spec().type())
                    ? null
                    : type.cast(lend(codec, id, item));
        });
    }

    /** An item that has been updated or has left since its map was made is what it was lent as, or else a mere copy. */
    @SuppressWarnings("ReferenceEquality") // A version of an item is its very data, which a lock leaves alone.
    private Record lend(RecordCodec codec, String id, Item item) {
        if (codec.spec().immutable()) {
            return item.lend(codec);
        }
        Item now = transaction.wallet.held(id);
        if (now == null || now.data() != item.data()) {
            Record lent = transaction.lentByVersion == null ? null : transaction.lentByVersion.get(item.data());
            return requireNonNullElseGet(lent, () -> item.lend(codec));
        }
        if (transaction.lentItems.isEmpty()) {
            transaction.lentItems = new TreeMap<>();
        }
        if (transaction.lentByVersion == null) {
            transaction.lentByVersion = new IdentityHashMap<>();
        }
        Record lent = transaction.lentItems.computeIfAbsent(id, any -> item.lend(codec));
        transaction.lentByVersion.put(item.data(), lent);
        return lent;
    }

    /** Updates those of the assets that are items whose data the handler has changed in place. */
    void keepChanges(Collection<String> assets) {
        for (String id : assets) {
            Record lent = transaction.lentItems.get(id);
            Item was = lent == null ? null : wallet().held(id);
            if (lent != null && was != null) {
                keep(id, was, lent);
            }
        }
    }

    private void keep(String id, Item was, Record data) {
        Item item = was.with(codecOf(data.getClass()), data);
        if (item != was) {
            transaction.within(Limit.ITEM_BYTES, item.data().type(), item.data().json());
            transaction.wallet = wallet().withItem(id, item);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only the very record that was lent goes on standing for the item.
    public void update(String item, Record data) {
        transaction.count(1);
        Item was = wallet().held(InvalidValueException.requirePresent("An item's ID", item));
        RecordCodec codec = codecOf(data.getClass());
        if (was == null || !was.data().type().equals(codec.name())) {
            throw Refusal.rejected("The wallet holds no such " + codec.name() + ".");
        }
        keep(item, was, data);
        Record lent = transaction.lentItems.get(item);
        if (lent != null && lent != data) {
            transaction.lentItems.remove(item);
        }
    }

    @Override
    public void lock(String item) {
        // A match must be able to pay out, and a crash would take an ephemeral entity but leave its lock.
        if (transaction.resident.home != null || transaction.resident.kind.role() == Role.MATCH) {
            throw new IllegalStateException("A match or an ephemeral entity cannot lock an item.");
        }
        setLock(item, true);
    }

    @Override
    public void unlock(String item) {
        setLock(item, false);
    }

    private void setLock(String id, boolean locked) {
        transaction.count(1);
        if (!Goods.isItem(InvalidValueException.requirePresent("An item's ID", id))) {
            throw new InvalidValueException("Only a unique item has a lock, and " + Sizes.brief(id) + " is none.", id);
        }
        Item was = wallet().held(id);
        if (was == null) {
            transaction.awaitInbox();
            throw Refusal.rejected("The wallet holds no item " + Sizes.brief(id) + ".");
        }
        if (was.isLocked() != locked) {
            transaction.wallet = wallet().withItem(id, was.withLock(locked));
        }
    }

    @Override
    public boolean isLocked(String item) {
        return wallet().isLocked(InvalidValueException.requirePresent("An item's ID", item));
    }

    private Goods.ItemData stored(Record data) {
        RecordCodec codec = codecOf(data.getClass());
        String json = codec.writeReadable(data);
        return new Goods.ItemData(
                codec.name(), codec.spec().version(), transaction.within(Limit.ITEM_BYTES, codec.name(), json));
    }

    private RecordCodec codecOf(Class<?> type) {
        return transaction.env.rules().codecOf(type);
    }
}
