package dev.seamline.api;

import java.util.Map;

/** An entity's goods, for the length of one handler. Every change is written to the ledger with its cause. */
public interface Wallet {
    long balance(String asset);

    Goods balances();

    /** Whether goods wait for room in it. */
    boolean hasPending();

    /** Makes new goods. Rejects the handler if the {@linkplain KindRules#bag bag} is full. */
    void grant(String asset, long amount);

    /** Destroys goods, or a unique item. Rejects the handler if there are too few. */
    void spend(String asset, long amount);

    /**
     * Makes a unique item of a type that {@link Rules#record} has named, and returns its ID. It is an asset of which there is
     * one, and a copy of the data goes wherever it goes. Rejects the handler if the bag is full.
     */
    String mint(Record data);

    /** The unique items of one record, or of all variants of a sealed interface, by ID. A change in place to an item's data counts as an {@link #update}; the map itself is a copy. */
    <I> Map<String, I> items(Class<I> type);

    /** Replaces a unique item's data by a copy of this. Rejects the handler if the wallet does not hold it. */
    void update(String item, Record data);

    /**
     * Keeps a unique item in this wallet, as while it is worn: a handler that would move or spend it is rejected. It can
     * still be updated. The lock ends with {@link #unlock}, or with the entity. Rejects the handler if the wallet does not
     * hold the item. A match and an ephemeral entity cannot lock.
     */
    void lock(String item);

    /** Lets an item leave again, if it was locked. Rejects the handler if the wallet does not hold it. */
    void unlock(String item);

    /** Whether the wallet holds this item, and has locked it. */
    boolean isLocked(String item);
}
