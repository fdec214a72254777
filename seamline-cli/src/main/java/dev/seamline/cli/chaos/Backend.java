package dev.seamline.cli.chaos;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.backend.CommandResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import dev.seamline.verify.trial.BackendBot;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A studio's backend: it makes the trial's HTTP calls one after another, and sends each again until it is answered. */
final class Backend {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final int PATIENCE_S = 120;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    final BackendBot bot;
    private final List<URI> servers;
    private final String token;
    private final RunLog runLog;
    private final CompletableFuture<Long> calls = new CompletableFuture<>();
    private volatile boolean stopping;
    private int turn;

    Backend(BackendBot bot, List<URI> servers, String token, RunLog runLog) {
        this.bot = bot;
        this.servers = servers;
        this.token = token;
        this.runLog = runLog;
        var unused = calls.completeAsync(this::run, task -> new Thread(task, "backend").start());
    }

    /** Makes no new call, waits for the open one, and returns how many were answered. */
    long stop() {
        stopping = true;
        long answered =
                calls.completeOnTimeout(-1L, PATIENCE_S, TimeUnit.SECONDS).join();
        if (answered < 0) {
            runLog.violation("An HTTP call was never answered.");
        }
        return answered;
    }

    /** Gives up, for a run that ends early. */
    void abandon() {
        calls.complete(0L);
    }

    private long run() {
        long answered = 0;
        for (Order order = bot.next(); !calls.isDone(); FaultInjector.sleep(PAUSE)) {
            Reply reply = call(order);
            if (reply.status() != Reply.Status.UNKNOWN) {
                bot.answered(order, reply);
                answered++;
                if (stopping) {
                    break;
                }
                order = bot.next();
            }
        }
        return answered;
    }

    private Reply call(Order order) {
        URI server = servers.get(turn++ % servers.size());
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + server.getAuthority() + pathOf(order)))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .timeout(TIMEOUT)
                .PUT(HttpRequest.BodyPublishers.ofString(bodyOf(order)))
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            return order.kind() == Order.Kind.COMMAND ? commandReplyOf(response) : replyOf(response);
        } catch (IOException e) {
            return Reply.UNKNOWN;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static String pathOf(Order order) {
        String name = order.entity().name();
        return switch (order.kind()) {
            case OPERATE -> "/v1/players/" + name + "/operations/" + order.key();
            case REVERSE -> "/v1/players/" + name + "/operations/" + order.key() + "/reversal";
            case COMMAND -> "/v1/entities/" + order.entity() + "/commands/" + order.key();
            case VOID -> "/v1/matches/" + name + "/void";
            default -> "/v1/matches/" + name + "/result";
        };
    }

    private static String bodyOf(Order order) {
        return switch (order.kind()) {
            case OPERATE -> Json.LENIENT.writeValueAsString(Map.of("debit", order.debit(), "credit", order.credit()));
            case REVERSE -> "";
            case COMMAND -> {
                Payload command = requireNonNull(order.command());
                yield Json.write(Map.of("type", command.type(), "fields", Json.LENIENT.readTree(command.json())));
            }
            case VOID -> Json.LENIENT.writeValueAsString(Map.of("reason", order.text()));
            default -> Json.LENIENT.writeValueAsString(Map.of("players", playersOf(order)));
        };
    }

    private static List<?> playersOf(Order order) {
        return requireNonNull(order.result()).players().stream()
                .map(each -> Map.of("id", each.player().name(), "outcome", each.outcome(), "rewards", each.rewards()))
                .toList();
    }

    private Reply commandReplyOf(HttpResponse<String> response) {
        String detail = Json.LENIENT.readTree(response.body()).path("detail").asString("");
        return switch (response.statusCode()) {
            case 400 -> CommandResult.undecided(Reply.Status.INVALID, detail);
            case 500 -> CommandResult.undecided(Reply.Status.FAILED, detail);
            default -> new Reply(replyOf(response).status(), response.body());
        };
    }

    private Reply replyOf(HttpResponse<String> response) {
        Reply.Status status = switch (response.statusCode()) {
            case 201 -> Reply.Status.DONE;
            case 200 -> Reply.Status.REPEATED;
            case 409 -> Reply.Status.CONFLICT;
            case 422 -> Reply.Status.REFUSED;
            case 404 -> Reply.Status.NOT_FOUND;
            case 503 -> Reply.Status.UNKNOWN;
            default -> {
                runLog.violation(response + " " + response.body());
                yield Reply.Status.NOT_FOUND;
            }
        };
        return new Reply(
                status, Json.LENIENT.readTree(response.body()).path("result").toString());
    }
}
