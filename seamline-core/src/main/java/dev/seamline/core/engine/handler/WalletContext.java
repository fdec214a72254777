package dev.seamline.core.engine.handler;

import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Wallet;
import dev.seamline.core.config.Limit;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.record.State;
import dev.seamline.core.state.WalletState;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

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
    public <I extends Record> Map<String, I> items(Class<I> type) {
        RecordCodec codec = codecOf(type);
        Map<String, I> found = new TreeMap<>();
        wallet().goods().items().forEach((id, data) -> {
            if (data.type().equals(codec.name())) {
                found.put(id, type.cast(lend(codec, id, data)));
            }
        });
        return found;
    }

    private Record lend(RecordCodec codec, String item, Goods.ItemData data) {
        if (codec.spec().immutable()) {
            return codec.read(data.version(), data.json());
        }
        if (transaction.lentItems.isEmpty()) {
            transaction.lentItems = new TreeMap<>();
        }
        return transaction.lentItems.computeIfAbsent(item, any -> codec.read(data.version(), data.json()));
    }

    /** Updates those of the assets that are items whose data the handler has changed in place. */
    void keepChanges(Collection<String> assets) {
        for (String item : assets) {
            Record lent = transaction.lentItems.get(item);
            Goods.ItemData was = lent == null ? null : held(item);
            if (lent != null && was != null) {
                RecordCodec codec = codecOf(lent.getClass());
                if (codec.mayDiffer(lent, codec.read(was.version(), was.json()))) {
                    Goods.ItemData data = updated(codec, was, lent);
                    transaction.wallet = data.equals(was) ? wallet() : wallet().withItem(item, data);
                }
            }
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only the very record that was lent goes on standing for the item.
    public void update(String item, Record data) {
        transaction.count(1);
        Goods.ItemData was = held(InvalidValueException.requirePresent("An item's ID", item));
        RecordCodec codec = codecOf(data.getClass());
        if (was == null || !was.type().equals(codec.name())) {
            throw Refusal.rejected("The wallet holds no such " + codec.name() + ".");
        }
        transaction.wallet = wallet().withItem(item, updated(codec, was, data));
        Record lent = transaction.lentItems.get(item);
        if (lent != null && lent != data) {
            transaction.lentItems.remove(item);
        }
    }

    private Goods.@Nullable ItemData held(String item) {
        return wallet().balance(item) == 0 ? null : wallet().items().get(item);
    }

    /** Through a state, so that fields which this build does not know are kept. */
    private Goods.ItemData updated(RecordCodec codec, Goods.ItemData was, Record data) {
        return fitting(
                codec, State.read(codec, was.version(), was.json()).with(data).json());
    }

    private Goods.ItemData stored(Record data) {
        RecordCodec codec = codecOf(data.getClass());
        return fitting(codec, codec.writeReadable(data));
    }

    private Goods.ItemData fitting(RecordCodec codec, String json) {
        return new Goods.ItemData(
                codec.name(), codec.spec().version(), transaction.within(Limit.ITEM_BYTES, codec.name(), json));
    }

    private RecordCodec codecOf(Class<?> type) {
        return transaction.env.rules().codecOf(type);
    }
}
