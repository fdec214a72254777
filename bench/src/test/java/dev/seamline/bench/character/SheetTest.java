package dev.seamline.bench.character;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.PlayerStatus;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SheetTest {
    private static PlayerStatus status(long experience, long coins, int progress, int sharpness) {
        Realm.Hero hero = new Realm.Hero(1, experience, 0, Map.of("quest", new Realm.Quest("ada", 1, progress)));
        Payload gear = new Payload("Gear", Json.LENIENT.writeValueAsString(new Realm.Gear("axe", "old", 1, sharpness)));
        return new PlayerStatus(
                1, 1, Json.LENIENT.writeValueAsString(hero), Map.of("coin", coins), Map.of("item:Gear:1", gear));
    }

    @Test
    void aStatusThatLacksAnyAnsweredChangeIsFound() {
        Sheet sheet = new Sheet(status(0, 0, 0, 0));
        for (Run run : new Run[] {Run.NUMBER, Run.ENTRY, Run.COPY, Run.ITEM}) {
            sheet.applied(sheet.nextAction(run));
        }

        assertThat(sheet.matches(status(1, 1, 2, 1))).isTrue();
        assertThat(new PlayerStatus[] {status(0, 1, 2, 1), status(1, 0, 2, 1), status(1, 1, 1, 1), status(1, 1, 2, 0)})
                .noneMatch(sheet::matches);
    }
}
