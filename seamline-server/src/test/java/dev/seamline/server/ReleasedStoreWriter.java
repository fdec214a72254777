package dev.seamline.server;

import static dev.seamline.api.EntityId.player;
import static dev.seamline.server.RecordingClient.await;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.SavedSession;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.netty.EventLoops;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Json;
import dev.seamline.server.ReleasedGame.Buy;
import dev.seamline.server.ReleasedGame.Claim;
import dev.seamline.server.ReleasedGame.Donate;
import dev.seamline.server.ReleasedGame.Forge;
import dev.seamline.server.ReleasedGame.Plant;
import dev.seamline.server.ReleasedGame.Praise;
import dev.seamline.server.ReleasedGame.Report;
import dev.seamline.server.ReleasedGame.Strike;
import dev.seamline.server.ReleasedGame.Sword;
import dev.seamline.server.ReleasedGame.Tame;
import dev.seamline.server.ReleasedGame.Vow;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Plays {@link ReleasedGame} on both databases and dumps them. {@code scripts/pin-release} runs it on a release's jars. */
final class ReleasedStoreWriter {
    static final String RESULT = "{'players':[{'id':'fay','outcome':'win','score':3,'rewards':{'gem':5}}]}";
    static final String OPERATION = "{'credit':{'gold':40}}";
    private static final String TOKEN = "write-secret";

    private final String db;
    private final List<RecordingClient> clients = new ArrayList<>();
    private Server server;

    private ReleasedStoreWriter(String db) {
        this.db = db;
    }

    /** Takes the folder to write to, and an empty one to work in. */
    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        String file = Path.of(args[1], "world.db").toString();
        new ReleasedStoreWriter("jdbc:sqlite:" + file).write(folder, "sqlite", "sqlite3", file, ".dump");
        try (ThrowawayPostgres postgres = ThrowawayPostgres.start()) {
            String url = postgres.newDatabase();
            String dump = ThrowawayPostgres.binary("pg_dump").toString();
            new ReleasedStoreWriter(url)
                    .write(folder, "postgres", dump, "--inserts", "--no-owner", url.substring("jdbc:".length()));
        }
    }

    private void write(Path folder, String name, String... dumpCommand) throws Exception {
        playFirstBuild();
        Files.writeString(folder.resolve(name + ".json"), Json.write(playSecondBuild()) + '\n');
        Process dump = new ProcessBuilder(dumpCommand)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        // Without comments, and psql's own commands, which JDBC does not know.
        Files.write(
                folder.resolve(name + ".sql"),
                dump.inputReader()
                        .lines()
                        .filter(line -> !line.isEmpty() && !line.startsWith("--") && !line.startsWith("\\"))
                        .toList());
        if (dump.waitFor() != 0) {
            throw new IOException(dumpCommand[0] + " failed.");
        }
    }

    /** Leaves records at version 1, and a dead letter. */
    private void playFirstBuild() {
        start(ReleasedGame.first(), "--event-tries", "1");
        login("ada").apply(new Claim("wolves", 99), new Forge(12)).close();
        login("bob").apply(new Forge(20), new Praise(player("ada"), 11), new Report("first"));
        awaitRow("entity WHERE id = 'player/ada' AND runtime LIKE '%Loot%' AND owner IS NULL");
        awaitRow("outbox_delivery WHERE due_at_ms IS NULL");
        stop();
    }

    private ReleasedStoreFacts playSecondBuild() throws Exception {
        start(ReleasedGame.second(), "--outbox-retry-ms", "30000");
        login("dee")
                .apply(new Tame("Rex"), new Claim("bears", 50), new Forge(9), new Plant(), new Donate(8))
                .apply(Vow.of("truth", "courage"))
                .close();
        login("eli").apply(new Buy("apple"), new Buy("bread"), new Buy("cheese"), new Buy("date"));
        call("PUT", "/matches/m0/result", "{'players':[{'id':'eli','rewards':{'pearl':3}}]}");
        awaitRow("entity WHERE id = 'player/eli' AND pending LIKE '%pearl%'");
        login("zoe").apply(new Claim("wolves", 5)).close();
        call("DELETE", "/players/zoe", "");
        EntityId trade = openTrade();
        EntityId settled = settledDuel();
        EntityId running = startDuel(entrant("kim"), entrant("lee"));
        RecordingClient hal = entrant("hal").apply(join("duel"));
        entrant("ivy").apply(join("duel"));
        EntityId check = hal.awaitEvent(Queues.MatchFound.class).readyCheck();
        hal.apply(new Queues.AcceptMatch(check));
        entrant("gus").apply(join("trio"));
        entrant("joy")
                .apply(
                        join("trio"),
                        new Praise(player("dee"), 21),
                        new Praise(player("dee"), 22),
                        new Report("second"));
        call("PUT", "/players/oz/operations/order-1", OPERATION);
        call("PUT", "/matches/m1/result", RESULT);
        // This release took a whole ID for a name, and so made the account player/player/fay.
        call("PUT", "/matches/m2/result", RESULT.replace("fay", "player/fay"));
        call("PUT", "/matches/m3/void", "{'reason':'rain'}");
        awaitRow("outbox_delivery WHERE target = 'service:moderation' AND problem IS NOT NULL");
        awaitRow("entity WHERE id = 'player/dee' AND runtime LIKE '%:22}%' AND owner IS NULL");
        awaitRow("entity WHERE id = '" + running + "' AND runtime NOT LIKE '%\"present\":false%'");
        SavedSession session = stopWithAnUnacknowledgedAnswer();
        return new ReleasedStoreFacts(System.currentTimeMillis(), trade, check, running, settled, session);
    }

    /** Rob's client saves before its answer comes, and then stands still, so that the server keeps the receipt. */
    private SavedSession stopWithAnUnacknowledgedAnswer() {
        EventLoopGroup thread = EventLoops.newGroup(1);
        CompletableFuture<SavedSession> answered = new CompletableFuture<>();
        try (RecordingClient rob =
                new RecordingClient(SeamlineClient.builder(server.uri(), "rob").group(thread))) {
            rob.client.eventLoop().execute(() -> {
                var answer = rob.client.act(new Buy("rope"));
                SavedSession saved = rob.client.save();
                answer.thenRun(() -> {
                    answered.complete(saved);
                    server.stopped().join();
                });
            });
            answered.join();
            stop();
        } finally {
            thread.shutdownGracefully();
        }
        return answered.join();
    }

    /** Bob offers his sword of version 1, and Cy offers gold and confirms. */
    private EntityId openTrade() {
        RecordingClient bob = login("bob");
        RecordingClient cy = login("cy").apply(new Claim("rats", 100), new Trades.OpenTrade(player("bob")));
        EntityId trade = bob.awaitEvent(Trades.TradeUpdate.class).trade();
        String sword = bob.status().items(Sword.class).keySet().iterator().next();
        bob.apply(new Trades.OfferTrade(trade, Goods.item(sword)));
        cy.apply(new Trades.OfferTrade(trade, Goods.of("gold", 30)));
        cy.awaitEvent(Trades.TradeUpdate.class, update -> update.revision() == 2);
        cy.apply(new Trades.ConfirmTrade(trade, 2));
        cy.awaitEvent(Trades.TradeUpdate.class, update -> update.sides().get(0).confirmed());
        return trade;
    }

    private EntityId settledDuel() {
        RecordingClient max = entrant("max");
        EntityId match = startDuel(max, entrant("ned"));
        max.apply(new Strike(match)).awaitEvent(MatchSettled.class);
        return match;
    }

    private static EntityId startDuel(RecordingClient one, RecordingClient other) {
        one.apply(join("duel"));
        other.apply(join("duel"));
        Queues.AcceptMatch accept =
                new Queues.AcceptMatch(one.awaitEvent(Queues.MatchFound.class).readyCheck());
        one.apply(accept);
        return other.apply(accept).awaitEvent(Queues.MatchStarted.class).match();
    }

    private static Queues.JoinQueue join(String mode) {
        return new Queues.JoinQueue(mode, List.of());
    }

    private RecordingClient entrant(String name) {
        return login(name).apply(new Claim("rats", 100));
    }

    private RecordingClient login(String name) {
        clients.add(new RecordingClient(SeamlineClient.builder(server.uri(), name)));
        return clients.get(clients.size() - 1);
    }

    private void start(Game game, String... flags) {
        server = Seamline.server(game)
                .db(db)
                .port(0)
                .nodes(1)
                // So that some rows are dormant at the stop, and others are not.
                .limit(Limit.LOGOUT_MS, 1_000)
                .limit(Limit.IDLE_MS, 100)
                .authenticator(Optional::of)
                .apiToken(TOKEN)
                .broker("crm", event -> {
                    throw new IOException("The receiver is away.");
                })
                .service("moderation", request -> {
                    throw new IOException("The service is away.");
                })
                .flags(flags)
                .start();
    }

    /** The server goes first, as in an upgrade. */
    private void stop() {
        server.close();
        clients.forEach(RecordingClient::close);
    }

    private void call(String method, String path, String body) throws IOException, InterruptedException {
        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + "/v1" + path))
                                .version(HttpClient.Version.HTTP_1_1)
                                .header("Authorization", "Bearer " + TOKEN)
                                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new IOException(path + " got " + response.body());
        }
    }

    private void awaitRow(String tableAndCondition) {
        await(tableAndCondition, () -> {
            try (var connection = DriverManager.getConnection(db);
                    var query = connection.createStatement()) {
                return query.executeQuery("SELECT 1 FROM " + tableAndCondition).next();
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
