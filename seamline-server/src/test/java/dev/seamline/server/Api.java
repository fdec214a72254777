package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.seamline.protocol.Json;
import dev.seamline.server.edge.http.HttpApi;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A backend. It holds every answer, and every body that was accepted, against the OpenAPI document. */
record Api(int port, String token) {
    static final String TOKEN = "write-secret";
    static final JsonNode DOCUMENT = Json.STRICT.readTree(HttpApi.class.getResourceAsStream("openapi.json"));

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();

    record Answer(int status, JsonNode body) {
        JsonNode is(int expected) {
            assertThat(status).as(body.toString()).isEqualTo(expected);
            return body;
        }
    }

    Api(Server server) {
        this(server.port(), TOKEN);
    }

    /** Single quotes stand for double ones. */
    static JsonNode json(String text) {
        return Json.STRICT.readTree(text.replace('\'', '"'));
    }

    static String encode(String segment) {
        return URLEncoder.encode(segment, StandardCharsets.UTF_8).replace("+", "%20");
    }

    Answer get(String path) {
        return call("GET", path, "");
    }

    Answer put(String path, String body) {
        return call("PUT", path, body);
    }

    Answer call(String method, String path, String body) {
        return TestServers.get(send(method, path, body));
    }

    JsonNode balances(String player) {
        return get("/players/" + encode(player) + "/wallet").is(200).required("balances");
    }

    CompletableFuture<Answer> send(String method, String path, String body) {
        String json = body.replace('\'', '"');
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/v1" + path))
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).thenApply(response -> {
            requireDocumented(response, json);
            return new Answer(response.statusCode(), Json.STRICT.readTree(response.body()));
        });
    }

    private static void requireDocumented(HttpResponse<String> response, String sent) {
        JsonNode operation = DOCUMENT.required("paths").properties().stream()
                .filter(path ->
                        response.uri().getRawPath().matches(path.getKey().replaceAll("\\{\\w+}", "[^/]*")))
                .findAny()
                .orElseThrow()
                .getValue()
                .required(response.request().method().toLowerCase(Locale.ROOT));
        JsonNode listed = operation.required("responses").path("" + response.statusCode());
        assertThat(listed.isObject())
                .as("%s is documented: %s", response, response.body())
                .isTrue();
        listed = listed.has("$ref")
                ? DOCUMENT.requiredAt(listed.get("$ref").asString().substring(1))
                : listed;
        listed.path("headers")
                .propertyNames()
                .forEach(name -> assertThat(response.headers().firstValue(name)).isPresent());
        requireValid(
                listed.required("content")
                        .required(response.headers().firstValue("Content-Type").orElseThrow()),
                response.body());
        if (response.statusCode() < 300 && operation.has("requestBody")) {
            requireValid(operation.requiredAt("/requestBody/content/application~1json"), sent);
        }
    }

    private static void requireValid(JsonNode media, String json) {
        Schema schema = SCHEMAS.computeIfAbsent(media.required("schema"), node -> {
            ObjectNode whole = ((ObjectNode) node).deepCopy().set("components", DOCUMENT.required("components"));
            Schema made = REGISTRY.getSchema(whole.toString(), InputFormat.JSON);
            made.initializeValidators();
            return made;
        });
        assertThat(schema.validate(json, InputFormat.JSON)).as(json).isEmpty();
    }
}
