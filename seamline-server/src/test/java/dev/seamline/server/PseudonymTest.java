package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.core.config.Limit;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PseudonymTest {
    private static String win(String player) {
        return "{'players':[{'id':'" + player + "','rewards':{'gold':4}}]}";
    }

    @Test
    void thePseudonymOfAnErasureTakesNoCreditAndKeepsNoReward(@TempDir Path folder) {
        String db = TestServers.sqlite(folder);
        try (TestServers rig = new TestServers()) {
            Api api = new Api(rig.start(Market.server(db).limit(Limit.REWARD_FOLD_MS, 50)));
            api.put("/matches/first/result", win("ada")).is(201);
            api.call("DELETE", "/players/ada", "").is(200);
            String shown = api.put("/matches/first/result", win("ada")).is(200).toString();
            String name = shown.replaceFirst(".*(erased-[-0-9a-f]{36}).*", "$1");
            assertThat(EntityId.player(name).isPseudonym()).isTrue();

            api.put("/players/" + name + "/operations/k", "{'credit':{'gems':5}}")
                    .is(422);
            api.put("/matches/second/result", win(name)).is(201);

            TestServers.soon().until(() -> api.balances(name).isEmpty());
            assertThat(api.get("/players/" + name + "/ledger").is(200).toString())
                    .contains("lost-and-found");
            TestServers.assertAuditIsClean(db);
        }
    }
}
