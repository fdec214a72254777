package dev.seamline.server;

import static dev.seamline.server.Api.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZeroRewardsTest {
    @Test
    void aRewardOfZeroIsNoneWhileAnOperationOfZeroIsAMistake(@TempDir Path folder) {
        try (Server server = Market.server(TestServers.sqlite(folder)).nodes(1).start()) {
            Api api = new Api(server);
            String result = "{'players':[{'id':'ada','rewards':{'gold':100%s}},{'id':'bob'%s}]}";

            assertThat(api.put("/matches/m1/result", result.formatted(",'gems':0", ",'rewards':{'gold':0}"))
                            .is(201)
                            .findValues("rewards"))
                    .containsExactly(json("{'gold':100}"), json("{}"));
            api.put("/matches/m1/result", result.formatted("", "")).is(200);
            assertThat(api.balances("ada")).isEqualTo(json("{'gold':100}"));
            assertThat(api.balances("bob")).isEmpty();

            api.put("/matches/m2/result", result.formatted(",'gems':-1", "")).is(400);
            api.put("/matches/m2/result", result.formatted(",'item:Sword:1':0", ""))
                    .is(400);
            api.put("/players/ada/operations/k", "{'debit':{'gold':0},'credit':{'hat':1}}")
                    .is(400);
        }
    }
}
