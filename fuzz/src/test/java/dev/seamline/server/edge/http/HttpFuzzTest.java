package dev.seamline.server.edge.http;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.fuzz.Corpus;
import dev.seamline.fuzz.Decoding;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.store.JdbcStore;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The HTTP API's routes, paths, queries and bodies, on an empty store. An input is a line of {@code METHOD URI}, and then
 * the body.
 */
class HttpFuzzTest {
    private static final String TOKEN = "secret";
    private static final String PLAYERS = "'players':[{'id':'p1','outcome':'win','score':-12,'rewards':{'gold':1e2}}]";

    private static final List<Order> PLACED = new CopyOnWriteArrayList<>();
    private static JdbcStore store;
    private static HttpApi api;

    @BeforeAll
    static void open(@TempDir Path folder) {
        store = JdbcStore.open("jdbc:sqlite:" + folder.resolve("world.db"), 1);
        api = new HttpApi(
                new ApiTokens(TOKEN, "", ""),
                store,
                HttpFuzzTest::refuse,
                64,
                new ContentLibrary("game", List.of()),
                new Metrics(null));
    }

    @AfterAll
    static void close() {
        api.close();
        store.close();
    }

    private static CompletableFuture<Reply> refuse(Order order) {
        PLACED.add(order);
        return CompletableFuture.completedFuture(new Reply(Reply.Status.REFUSED, "{\"refusal\":\"No.\"}"));
    }

    static Stream<byte[]> seeds() {
        Stream<byte[]> everyRoute = api.routes.stream()
                .flatMap(route -> Corpus.texts(route.method() + " "
                        + String.join("/", route.template()).replaceAll("[{}]", "")
                        + route.parameters().stream()
                                .sorted()
                                .map(name -> name + "=10")
                                .collect(Collectors.joining("&", "?", ""))));
        Stream<byte[]> withBodies = Corpus.texts(
                "PUT /v1/matches/m%2F%C3%A9/result\n{'ruleVersion':'3','serverBuild':'a','firstTick':0,'lastTick':9,"
                        + PLAYERS + "}",
                "PUT /v1/game-matches/Duel/1/result\n{" + PLAYERS + "}",
                "PUT /v1/matches/m/void\n\uFEFF{'reason':'\\u00e9'}",
                "PUT /v1/players/ada/operations/k\n{'debit':{'gems':5},'credit':{'gold':9007199254740991}}");
        return Stream.of(everyRoute, withBodies, Corpus.kept("Http")).flatMap(inputs -> inputs);
    }

    @MethodSource("seeds")
    @FuzzTest
    void decode(byte[] input) {
        PLACED.clear();
        Answer answer = Decoding.bounded(input, () -> call(input));

        assertTrue(answer.status() < 500, answer::toString);
        assertTrue(answer.status() != 400 || (PLACED.isEmpty() && answer.body().has("field")), answer::toString);
        answer.toResponse().release();
        for (Order order : PLACED) {
            // It may have to reach another server, and its names go into the store.
            assertEquals(order, Json.LENIENT.readValue(Json.write(order), Order.class));
        }
    }

    private static Answer call(byte[] input) {
        // Netty makes one character of each byte of a request's line.
        String[] lineAndBody = new String(input, StandardCharsets.ISO_8859_1).split("\n", 2);
        String[] methodAndUri = lineAndBody[0].split(" ", 2);
        byte[] body = lineAndBody.length < 2 ? new byte[0] : lineAndBody[1].getBytes(StandardCharsets.ISO_8859_1);
        try {
            return api.open(methodAndUri[0], methodAndUri[methodAndUri.length - 1], "Bearer " + TOKEN)
                    .apply(body)
                    .join();
        } catch (Problem problem) {
            return problem.answer();
        }
    }
}
