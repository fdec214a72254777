package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.UsedKey;
import org.junit.jupiter.api.BeforeEach;

/** One part of {@link StoreContract}, on that contract's store and nodes. */
abstract class StoreCases {
    static final long HOUR_MS = 3_600_000;
    static final UsedKey QUEST = new UsedKey(
            new UsedKey.Name(ADA, "quest"), -5, "action:1", "{}", "Quest", 2, "Loot", 3, EntityId.player("bob"));

    private final StoreContract contract;
    Store store;
    TestNode a;
    TestNode b;

    StoreCases(StoreContract contract) {
        this.contract = contract;
    }

    @BeforeEach
    void takeTheNodes() {
        store = contract.store;
        a = contract.a;
        b = contract.b;
    }

    void age(long ms) {
        contract.age(ms);
    }
}
