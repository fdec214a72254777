package dev.seamline.core.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.core.engine.commit.OnceKeys.EarlierUse;
import dev.seamline.core.store.UsedKey;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OnceKeysTest {
    private static final UsedKey.Name NAME = UsedKey.Name.ofGame(EntityId.player("ada"), "daily");
    private static final long DIGEST = 7;
    private static final UsedKey OF_VERSION_2 = new UsedKey(NAME, DIGEST, "first", "", "Claim", 2, "", 0, null);

    private final OpenBatch batch = new OpenBatch(1);

    @Test
    void workThatSharedAReadSeesAKeyAsSoonAsItIsUsed() {
        OnceKeys keys = new OnceKeys(Set.of(NAME), List.of(), batch);
        assertThat(keys.check(NAME, DIGEST, 2)).isNull();

        keys.use(OF_VERSION_2, batch);

        assertThat(keys.check(NAME, DIGEST, 2)).isEqualTo(new EarlierUse(OF_VERSION_2, true));
        assertThatThrownBy(() -> keys.use(OF_VERSION_2, batch)).hasMessageContaining("a key is used once");
        assertThat(batch.writes().keys()).containsExactly(OF_VERSION_2);
    }

    @Test
    void anotherDigestIsAConflictOnlyWithinOneVersionOfTheRecord() {
        OnceKeys keys = new OnceKeys(Set.of(NAME), List.of(OF_VERSION_2), batch);

        assertThat(keys.check(NAME, DIGEST + 1, 2)).isEqualTo(new EarlierUse(OF_VERSION_2, false));
        assertThat(keys.check(NAME, DIGEST + 1, 3)).isEqualTo(new EarlierUse(OF_VERSION_2, true));
    }

    @Test
    void aKeyStoredWithoutAVersionCountsAsVersionOne() {
        UsedKey unversioned = new UsedKey(NAME, DIGEST, "first", "");
        OnceKeys keys = new OnceKeys(Set.of(NAME), List.of(unversioned), batch);

        assertThat(keys.check(NAME, DIGEST + 1, 1)).isEqualTo(new EarlierUse(unversioned, false));
    }

    @Test
    void aKeyThatWasNotReadIsNeverTakenForFree() {
        OnceKeys keys = new OnceKeys(Set.of(), List.of(), batch);

        assertThat(keys.knows(NAME)).isFalse();
        assertThatThrownBy(() -> keys.check(NAME, DIGEST, 1)).hasMessageContaining("a key is read before");
    }
}
