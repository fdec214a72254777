package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContentApiTest {
    record Price(String id, int price) {}

    record Prices(List<Price> rows) {}

    record Hero() {}

    private static final Game GAME = Game.define("shop", rules -> {
        rules.content(Prices.class, "prices.csv").makePublic();
        rules.player(Hero.class, id -> new Hero());
    });

    private static String body(String rows) {
        return "{'files':{'prices.csv':'id,price\\n" + rows + "'},'note':'Sale'}";
    }

    @Test
    void aBackendChecksPublishesListsAndRestores(@TempDir Path folder) throws Exception {
        try (Server server = Seamline.server(GAME)
                .db(TestServers.sqlite(folder))
                .port(0)
                .apiToken(Api.TOKEN)
                .apiReadToken("read-secret")
                .start()) {
            Api api = new Api(server);
            // More than any other call may send.
            String many =
                    IntStream.range(0, 30_000).mapToObj(i -> "item" + i + ",5").collect(Collectors.joining("\\n"));
            new Api(server.port(), "read-secret").put("/content", body("axe,1")).is(403);
            api.call("POST", "/content/check", body("axe,1")).is(200);
            assertThat(api.put("/content", body("axe,x"))
                            .is(422)
                            .at("/problems/0")
                            .asString())
                    .startsWith("prices.csv, row 2, price:");
            api.put("/content", "{'files':{'prices.csv':1}}").is(400);
            assertThat(api.put("/content", body(many)).is(201)).isEqualTo(Api.json("{'version':2,'added':true}"));
            api.put("/content", body(many)).is(200);

            api.call("POST", "/content/versions/7/restore", "").is(404);
            api.call("POST", "/content/versions/1/restore", "").is(201);
            assertThat(api.get("/content/versions/3").is(200))
                    .isEqualTo(Api.json("{'files':{'prices.csv':'id,price\\nsword,10\\n'}}"));
            TestServers.soon()
                    .until(() ->
                            api.get("/content").is(200).at("/nodes/0/version").asLong() == 3);
            assertThat(api.get("/content?before=3&limit=1").is(200).findValuesAsString("note"))
                    .containsExactly("Sale");

            HttpRequest.Builder get =
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + "/public-content/Prices"));
            HttpClient http = HttpClient.newHttpClient();
            HttpResponse<String> prices = http.send(get.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(prices.body()).isEqualTo("{\"rows\":[{\"id\":\"sword\",\"price\":10}]}");
            assertThat(prices.headers().firstValue("content-version")).contains("3");
            get.header("if-none-match", prices.headers().firstValue("etag").orElseThrow());
            assertThat(http.send(get.build(), HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(304);
        }
    }
}
