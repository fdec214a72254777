package dev.seamline.core.feature.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.RecordRules;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.core.record.Mismatch;
import dev.seamline.core.record.ShapeDiff;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingsTest {
    interface Prize {}

    record OldLoot(int coins, Prize prize) {}

    record Loot(int gold, Prize prize) {}

    @Test
    void anEventThatRulesCannotNameIsNotToldToTakeAVersion() {
        RecordSpec loot = RecordSpec.of(Loot.class, RecordRules.nameOf(Loot.class), List.of());
        Mismatch renamed =
                ShapeDiff.between(RecordShape.of(OldLoot.class), loot.shape()).get(0);

        assertThat(Findings.misread(loot, 1, renamed))
                .contains("Loot.coins is stored", "give the class a new name")
                .doesNotContain("rules.record");
    }
}
