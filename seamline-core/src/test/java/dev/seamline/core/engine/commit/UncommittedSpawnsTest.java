package dev.seamline.core.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UncommittedSpawnsTest {
    private final UncommittedSpawns spawns = new UncommittedSpawns("3-");

    @ParameterizedTest
    @CsvSource({
        "Chest/3-1a-x9, true",
        "3-2b and Chest/3-1a, true",
        "Chest/3-1ab-x9, false",
        "Chest/3-1-x9, false",
        "Chest/4-1a-x9, false",
        "3-, false"
    })
    void aTextNamesASpawnByItsNodeAndItsWholeNumber(String text, boolean named) {
        spawns.add(EntityId.of("Chest", "3-1a-x9"), 1);

        assertThat(spawns.isNamedIn(text)).isEqualTo(named);
    }

    @Test
    void aSpawnIsLetGoOfWithItsOwnBatch() {
        spawns.add(EntityId.of("Chest", "3-1-x"), 1);
        spawns.add(EntityId.of("Chest", "3-2-x"), 2);

        spawns.committed(1);

        assertThat(spawns.isNamedIn("Chest/3-1-x")).isFalse();
        assertThat(spawns.isNamedIn("Chest/3-2-x")).isTrue();
    }
}
