package dev.seamline.server.edge.http;

import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.store.StoreException;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.edge.console.ClusterView;
import dev.seamline.server.edge.console.StoreView;
import dev.seamline.store.JdbcStore;
import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** A server's API: its routes, and the threads on which they wait for the store. */
public final class HttpApi implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(HttpApi.class);
    static final String METRICS_PATH = "/metrics";

    private static final int WAITING_SCRAPES = 16;
    private static final int READERS = 4;
    private static final int WAITING_READS = 4_096;
    private static final int WAITING_ERASURES = 16;

    private static final int WAITING_PUBLICATIONS = 4;

    private final ApiTokens tokens;
    private final PublicContent publicContent;
    private final Workers publisher = new Workers("seamline-api-publish", 1, WAITING_PUBLICATIONS);
    private final Metrics metrics;

    /** Apart from the readers, which all wait while the store is away. */
    private final Workers scraper = new Workers("seamline-metrics", 1, WAITING_SCRAPES);

    private final Workers readers = new Workers("seamline-api-read", READERS, WAITING_READS);
    private final Workers eraser = new Workers("seamline-api-erase", 1, WAITING_ERASURES);
    final List<Route> routes = new ArrayList<>();
    private volatile @Nullable ConsoleCalls console;

    /** {@code walletAssets} is how many assets the wallet of a player holds. */
    public HttpApi(
            ApiTokens tokens,
            JdbcStore store,
            Orders orders,
            int walletAssets,
            ContentLibrary content,
            Metrics metrics) {
        publicContent = new PublicContent(content, store.content(), System::nanoTime);
        this.tokens = tokens;
        this.metrics = metrics;
        routes.addAll(new MatchCalls(orders, store.ledgerQueries(), readers).routes());
        routes.addAll(new TimerCalls(orders, store.inspector(), readers).routes());
        routes.addAll(new CommandCalls(orders).routes());
        routes.addAll(new SetAsideCalls(store.setAsideWork(), readers).routes());
        routes.addAll(new WalletCalls(orders, store.ledgerQueries(), readers, walletAssets).routes());
        routes.addAll(new ContentCalls(content, store, readers, publisher).routes());
        routes.add(Route.of("DELETE /v1/players/{id}?ids", call -> {
            call.requireNoBody();
            Erasure erasure = new Erasure(orders, store.privacy(), call.player());
            return eraser.run(() -> Answer.of(200, erasure.run()));
        }));
        routes.add(Route.of(
                "GET " + METRICS_PATH, call -> scraper.run(() -> Answer.text(Metrics.CONTENT_TYPE, metrics.scrape()))));
        routes.add(Route.of("GET /v1/openapi.json", call -> readers.run(() -> Answer.of(200, document()))));
    }

    public PublicContent publicContent() {
        return publicContent;
    }

    /** Adds the calls of the console. In {@code development} it has a playground. */
    public void serveConsole(ClusterView cluster, StoreView store, boolean development) {
        console = new ConsoleCalls(cluster, store, development, readers, routes);
    }

    /**
     * The handler for one socket, which goes right behind its HTTP codec and passes on what is not for the API.
     *
     * @param keepOpenMs sets how long from now the socket may stay open
     * @param identified hears that the socket has shown a token of the API
     * @param isLocal whether a request is from this machine, and not from a page of another site
     */
    public ChannelHandler handler(LongConsumer keepOpenMs, Runnable identified, Predicate<HttpHeaders> isLocal) {
        return new ApiSocket(this, keepOpenMs, identified, isLocal);
    }

    /** Checks what can be checked before the body is read, and returns the call that waits for it. */
    Function<byte[], CompletableFuture<Answer>> open(String method, String uri, @Nullable String authorization) {
        return open(routes, tokens.admit(authorization), method, uri);
    }

    /** The same for a call of the console. */
    Function<byte[], CompletableFuture<Answer>> openConsole(
            String method, String uri, @Nullable String authorization, boolean local) {
        boolean mayWrite = tokens.admitToConsole(authorization, local);
        ConsoleCalls calls = console;
        if (calls == null) {
            throw new Problem(503, "The server is starting, so send the same call again.");
        }
        return open(calls.routes(mayWrite, local), mayWrite, method, uri);
    }

    private Function<byte[], CompletableFuture<Answer>> open(
            List<Route> offered, boolean mayWrite, String method, String uri) {
        String[] parts = uri.split("\\?", 2);
        List<String> path = Route.segments(parts[0]);
        List<Route> here = offered.stream().filter(route -> route.matches(path)).toList();
        Route route = here.stream()
                .filter(each -> each.method().equals(method.equals("HEAD") ? "GET" : method))
                .findAny()
                .orElseThrow(() -> noRoute(here));
        if (!mayWrite && !route.method().equals("GET")) {
            throw new Problem(403, "This token only reads, so send the one in " + ApiTokens.WRITE_VARIABLE + ".");
        }
        return body -> {
            long startNs = System.nanoTime();
            return CompletableFuture.completedFuture(body)
                    .thenCompose(bytes -> route.call(path, parts.length < 2 ? "" : parts[1], bytes))
                    .exceptionally(HttpApi::explain)
                    .thenApply(answer -> {
                        metrics.httpCall(route.name(), answer.status(), System.nanoTime() - startNs);
                        return answer;
                    });
        };
    }

    /** Counts a call that was refused before it could run. */
    void refused(Answer answer) {
        metrics.httpCall("refused", answer.status(), 0);
    }

    private static Problem noRoute(List<Route> here) {
        if (here.isEmpty()) {
            return new Problem(
                    404, "There is no such call. Write a slash inside an ID as %2F, and see /v1/openapi.json.");
        }
        String allowed = here.stream().map(Route::method).collect(Collectors.joining(", "));
        return new Problem(Answer.problem(405, "Use " + allowed + ".").withHeaders(Map.of("allow", allowed)));
    }

    static Answer explain(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        if (cause instanceof Problem problem) {
            return problem.answer();
        }
        if (cause instanceof StoreException) {
            return Answer.problem(503, cause.getMessage() + " Send the same call again.");
        }
        LOG.error("A call of the API failed.", cause);
        return Answer.problem(500, "The server failed, and its log says why. If a row is damaged, the audit names it.");
    }

    /** Jackson closes the stream. */
    private static JsonNode document() {
        return Json.STRICT.readTree(HttpApi.class.getResourceAsStream("openapi.json"));
    }

    @Override
    public void close() {
        readers.close();
        eraser.close();
        scraper.close();
        publisher.close();
        publicContent.close();
    }
}
