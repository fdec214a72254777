package dev.seamline.server;

import static dev.seamline.server.TestServers.assertAuditIsClean;
import static dev.seamline.server.TestServers.balance;
import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.node;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchSettled;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.LinkFaults;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole games, with the Java client on real sockets. */
class PlayTest {
    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    @Test
    void aFailingHandlerLeavesTheGameRunning() {
        SeamlineClient ada = rig.connect(rig.start(meadow(sqlite(folder))).uri(), "ada");

        assertThat(get(ada.act(new Meadow.Crash())).outcome()).isEqualTo(Outcome.FAILED);
        earn(ada);

        assertThat(balance(ada, "gold")).isEqualTo(1);
    }

    @Test
    void messagesComeWholeAtEachWidthOfAWebSocketsLength() {
        record Note(String text) {}
        record Write(int letters) {}
        Game notes = Game.define(
                "notes",
                rules -> rules.player(Note.class, id -> new Note(""))
                        .onAction(Write.class, (note, write) -> note.set(new Note("x".repeat(write.letters())))));
        SeamlineClient ada = rig.connect(
                rig.start(Seamline.server(notes).db(sqlite(folder)).port(0)).uri(), "ada");
        IntStream.concat(IntStream.range(95, 115), IntStream.range(65_510, 65_525))
                .forEach(letters -> {
                    get(ada.act(new Write(letters)));
                    assertThat(ada.status().orElseThrow().state(Note.class).text())
                            .hasSize(letters);
                });
        assertThat(ada.counters().reconnects()).isZero();
    }

    @Test
    void aPlayerCrossesToAnotherNodeOnOneConnection() {
        Server server = rig.start(meadow(sqlite(folder)).nodes(3));
        SeamlineClient ada = rig.connect(server.uri(), "ada");

        for (double x : new double[] {1, 200, 399, 1}) {
            get(ada.act(new Meadow.Jump(x, 200)));
            long owner = server.nodes().get((int) (x * 3 / Meadow.SIDE)).id();
            soon().until(() -> node(ada) == owner);
            earn(ada);
        }

        assertThat(balance(ada, "gold")).isEqualTo(4);
        assertThat(ada.counters().reconnects()).isZero();
        assertThat(server.counts().handoffs()).isGreaterThanOrEqualTo(3);
    }

    @Test
    void aMatchPaysItsRewardAndIsCounted() {
        Server server = rig.start(meadow(sqlite(folder)));
        CompletableFuture<MatchSettled> settled = new CompletableFuture<>();
        SeamlineClient ada =
                rig.connect(SeamlineClient.builder(server.uri(), "ada").onEvent(MatchSettled.class, settled::complete));

        ada.act(new Meadow.Duel(2));

        assertThat(get(settled).rewards()).isEqualTo(Goods.of("cup", 1));
        assertThat(balance(ada, "cup")).isEqualTo(1);
        assertThat(server.counts().matchesSettled()).isEqualTo(1);
        assertAuditIsClean(sqlite(folder));
    }

    @Test
    void actionsApplyOnceOverLinksThatDropAndRepeatWhilePlayersChangeNodes() {
        Server server = rig.start(meadow(sqlite(folder)).nodes(3).gateways(2));
        List<SeamlineClient> clients = IntStream.range(0, 10)
                .mapToObj(i -> rig.own(SeamlineClient.builder(server.uri(), "bot" + i)
                        .options(options -> options.withResends(20, 100, 5).withChecking(ClientOptions.Checking.RESEND))
                        .faults(new LinkFaults(0.2, 0.2, i))
                        .connect()))
                .toList();

        for (int round = 0; round < 5; round++) {
            List<CompletableFuture<ActionResult>> answers = new ArrayList<>();
            for (SeamlineClient client : clients) {
                answers.add(client.act(new Meadow.Jump(round % 2 * 399, 10)));
                IntStream.range(0, 10).forEach(i -> answers.add(client.act(new Meadow.Earn())));
            }
            assertThat(answers).allMatch(answer -> get(answer).applied());
        }

        soon().untilAsserted(() -> assertThat(clients)
                .extracting(client -> balance(client, "gold"))
                .containsOnly(50L));
        assertThat(server.count(Branch.ACTION_REPEATED)).isPositive();
        assertAuditIsClean(sqlite(folder));
    }

    @Test
    void aClientResumesWithItsMovesAfterTheServerRestarts() {
        Server first = rig.start(meadow(sqlite(folder)));
        SeamlineClient ada = rig.connect(first.uri(), "ada");
        earn(ada);
        long input = ada.input(new Meadow.Walk(1, 0));
        soon().until(() ->
                ada.snapshot().filter(seen -> seen.appliedInput() == input).isPresent());
        WorldSnapshot before = ada.snapshot().orElseThrow();

        first.close();
        CompletableFuture<ActionResult> offline = ada.act(new Meadow.Earn());
        rig.start(meadow(sqlite(folder)).port(first.port()));

        assertThat(first.stopped()).isCompleted();
        assertThat(get(offline).applied()).isTrue();
        assertThat(balance(ada, "gold")).isEqualTo(2);
        soon().until(() -> ada.snapshot().orElseThrow().epoch() > before.epoch());
        assertThat(ada.snapshot().orElseThrow().self().orElseThrow().x())
                .isEqualTo(before.self().orElseThrow().x())
                .isGreaterThan(Meadow.SIDE / 2);
    }
}
