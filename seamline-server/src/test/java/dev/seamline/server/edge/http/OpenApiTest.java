package dev.seamline.server.edge.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.backend.Reply;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.store.JdbcStore;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
    private final JsonNode document = Json.STRICT.readTree(HttpApi.class.getResourceAsStream("openapi.json"));

    @Test
    void theDocumentListsExactlyTheRoutes(@TempDir Path folder) {
        List<String> listed = new ArrayList<>();
        document.required("paths")
                .forEachEntry((path, methods) -> methods.propertyNames()
                        .forEach(method -> listed.add(method.toUpperCase(Locale.ROOT) + ' ' + path)));

        try (JdbcStore store = JdbcStore.open("jdbc:sqlite:" + folder.resolve("world.db"), 1);
                HttpApi api = new HttpApi(
                        new ApiTokens("t", "", ""),
                        store,
                        order -> CompletableFuture.completedFuture(Reply.UNKNOWN),
                        1,
                        new ContentLibrary("game", List.of()),
                        new Metrics(null))) {
            assertThat(api.routes.stream().map(Route::name)).containsExactlyInAnyOrderElementsOf(listed);

            byte[] body = "{\"credit\":{\"gold\":1}}".getBytes(StandardCharsets.UTF_8);
            Answer unknown = api.open("PUT", "/v1/players/p/operations/k", "bearer t")
                    .apply(body)
                    .join();
            assertThat(unknown.status()).isEqualTo(503);
            assertThat(unknown.headers()).containsKey("retry-after");
        }
    }

    @Test
    void aGeneratedClientKnowsWhereToCallAndRequiresNoOptionalField() {
        assertThat(document.path("servers").findValuesAsString("url")).containsExactly("{origin}", "/");
        assertThat(document.at("/servers/0/variables/origin/default").asString())
                .isEqualTo("http://127.0.0.1:7777");
        // openapi-typescript makes a property with a default a required one.
        assertThat(document.requiredAt("/components/schemas").findValues("default"))
                .isEmpty();
    }

    @Test
    void itsLimitsAreTheServers() {
        JsonNode schemas = document.requiredAt("/components/schemas");
        assertThat(schemas.requiredAt("/Result/properties/players/maxItems").asInt())
                .isEqualTo(Bodies.MAX_PLAYERS);
        assertThat(schemas.requiredAt("/NewGoods/maxProperties").asInt()).isEqualTo(Bodies.MAX_ASSETS);
    }
}
