package dev.seamline.server;

import static dev.seamline.server.TestServers.balance;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sql;
import static dev.seamline.server.TestServers.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.model.Operation;
import dev.seamline.core.port.Observer;
import dev.seamline.protocol.Outcome;
import dev.seamline.server.HostileGame.Act;
import dev.seamline.server.HostileGame.Harm;
import dev.seamline.server.HostileGame.Lay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Handlers that do not return, and what a server does about them. */
class StuckNodesTest {
    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();
    private final HostileGame hostile = new HostileGame();
    private final List<String> log = new CopyOnWriteArrayList<>();
    private String db;
    private List<Server> servers;
    private List<SeamlineClient> bystanders;
    private int earned;

    @BeforeEach
    void listenToTheLog() {
        rig.listenToTheLog(event -> log.add(event.getFormattedMessage() + ' ' + event.getKeyValuePairs()));
    }

    @AfterEach
    void closeAll() {
        hostile.close();
        rig.close();
    }

    @Test
    void eachIsSetAsideUntilANewBuildWhileBystandersAreServed() {
        db = Databases.POSTGRES.create(folder);
        startCluster("1");
        SeamlineClient mallory = rig.connect(servers.get(0).uri(), "mallory");
        String player = "player/" + Guests.nameOf("mallory");

        get(mallory.act(new Lay("timer", Harm.SPIN)));
        awaitSetAside("Trap/timer", "timer", "Ring");

        // The client resends the first until it is answered, and the others come under new IDs.
        var first = mallory.act(new Act(Harm.WAIT));
        var second = mallory.act(new Act(Harm.WAIT));
        awaitSetAside(player, "action", "Act");
        assertThat(List.of(first, second, mallory.act(new Act(Harm.WAIT))))
                .allMatch(answer -> get(answer).outcome() == Outcome.FAILED);

        get(mallory.act(new Lay("message", Harm.WAIT)));
        awaitSetAside("Trap/message", "message", "Letter");
        soon().until(() -> balance(mallory, "returned") == 1);

        get(mallory.act(new Lay("tick", Harm.WAIT)));
        awaitSetAside("Trap/tick", "tick", "Trap");

        SeamlineClient sloth = rig.connect(servers.get(1).uri(), "sloth");
        assertThat(get(sloth.act(new Act(Harm.DAWDLE))).outcome()).isEqualTo(Outcome.APPLIED);
        soon().until(() -> get(sloth.act(new Act(Harm.DAWDLE))).outcome() == Outcome.FAILED);
        assertThat(sql(db, "SELECT stack FROM set_aside WHERE reason = 'SLOW'")).contains("HostileGame.nap(");
        assertThat(log)
                .anyMatch(line -> line.startsWith("A handler was slow again and again"))
                .anyMatch(line -> line.startsWith("An entity is busy") && line.contains(Guests.nameOf("sloth")));
        assertThat(sum("seamline_busy_slices_total", "record=Act")).isPositive();

        int runs = hostile.runs.get();
        startCluster("1");
        SeamlineClient again = rig.connect(servers.get(1).uri(), "mallory");
        assertThat(get(again.act(new Act(Harm.WAIT))).outcome()).isEqualTo(Outcome.FAILED);
        get(again.act(new Lay("message", Harm.WAIT)));
        soon().until(() -> balance(again, "returned") == 2);
        assertThat(hostile.runs).hasValue(runs);
        assertThat(hasRung()).isFalse();

        hostile.mended = true;
        startCluster("2");
        assertThat(get(rig.connect(servers.get(0).uri(), "mallory").act(new Act(Harm.WAIT)))
                        .outcome())
                .isEqualTo(Outcome.APPLIED);
        soon().until(this::hasRung);
        TestServers.assertAuditIsClean(db);
    }

    /** Stops the servers that run, and starts two with their bystanders. */
    private void startCluster(String build) {
        if (servers != null) {
            bystanders.forEach(SeamlineClient::close);
            servers.forEach(Server::close);
        }
        servers = IntStream.range(0, 2)
                .mapToObj(i -> rig.start(builder(hostile.game()).nodes(2).flags("--build=" + build)))
                .toList();
        bystanders = IntStream.range(0, 16)
                .mapToObj(i -> rig.connect(servers.get(i % 2).uri(), "bystander" + i))
                .toList();
        assertBystandersAreServed();
    }

    private ServerBuilder builder(Game game) {
        return Seamline.server(game).db(db).port(0).apiReadToken(Scrape.TOKEN);
    }

    private void awaitSetAside(String entity, String trigger, String record) {
        String stack = "SELECT stack FROM set_aside WHERE reason = 'STUCK' AND entity = '%s' AND handler_rule = '%s'"
                .formatted(entity, record);
        assertThat(soon().until(() -> sql(db, stack), found -> found != null))
                .contains("HostileGame.cause(HostileGame.java:");
        assertThat(log)
                .anySatisfy(line -> assertThat(line)
                        .startsWith("A handler has not returned")
                        .contains(entity, "trigger=\"" + trigger, "record=\"" + record, "HostileGame.cause("));
        assertBystandersAreServed();
        soon().until(() -> servers.stream().allMatch(Server::isReady));
        assertThat(sum("seamline_stuck_threads")).isPositive();
        hostile.release();
        soon().until(() -> sum("seamline_stuck_threads") == 0);
    }

    private double sum(String metric, String... labels) {
        return servers.stream()
                .mapToDouble(server -> Scrape.of(server).sum(metric, labels))
                .sum();
    }

    private void assertBystandersAreServed() {
        earned++;
        var answers = bystanders.stream()
                .map(bystander -> bystander.act(new HostileGame.Earn()))
                .toList();
        assertThat(answers).allMatch(answer -> get(answer).applied());
        soon().until(() -> bystanders.stream().allMatch(bystander -> balance(bystander, "gold") == earned));
    }

    private boolean hasRung() {
        return sql(db, "SELECT wallet FROM entity WHERE id = 'Trap/timer'").contains("rung");
    }

    @Test
    void aThreadThatComesBackIsInterruptedAndReachesNothing() throws IOException, InterruptedException {
        db = TestServers.sqlite(folder);
        CompletableFuture<Thread> interrupted = new CompletableFuture<>();
        Game blocking = Game.define(
                "blocking",
                rules -> rules.player(Meadow.Hero.class, id -> new Meadow.Hero(0))
                        .onAction(Meadow.Earn.class, (hero, earn) -> {
                            hero.wallet().grant("gold", 1);
                            try {
                                new CountDownLatch(1).await();
                            } catch (InterruptedException e) {
                                interrupted.complete(Thread.currentThread());
                            }
                        }));
        Server server = rig.start(builder(blocking).nodes(1));
        SeamlineClient ada = rig.connect(server.uri(), "ada");

        assertThat(get(ada.act(new Meadow.Earn())).outcome()).isEqualTo(Outcome.FAILED);
        soon().until(() -> !get(interrupted).isAlive());

        assertThat(balance(ada, "gold")).isZero();
        Scrape scrape = Scrape.of(server);
        assertThat(scrape.sum("seamline_actions_total", "outcome=applied")).isZero();
        assertThat(scrape.sum("seamline_handler_slow_total")).isEqualTo(1);
        assertThat(scrape.sum("seamline_node_replacements_total")).isEqualTo(1);
        assertThat(log).noneMatch(line -> line.startsWith("A node broke") || line.startsWith("A handler threw"));
        assertThat(status(server.port(), "/healthz")).isEqualTo(200);
    }

    @Test
    void aServerWithFourStuckThreadsDrainsAndFails() {
        db = TestServers.sqlite(folder);
        Server server = rig.start(builder(hostile.game()).nodes(4));
        SeamlineClient mallory = rig.connect(server.uri(), "mallory");
        List.of("timer", "tick", "message").forEach(trap -> mallory.act(new Lay(trap, Harm.WAIT)));
        mallory.act(new Act(Harm.WAIT));

        assertThatThrownBy(() -> get(server.stopped())).hasMessageContaining("threads are stuck");

        assertThat(log).anyMatch(line -> line.startsWith("Draining."));
        assertThat(sql(db, "SELECT count(*) FROM set_aside")).isNotEqualTo("0");
    }

    @Test
    void aNodeThatIsStuckOutsideGameCodeIsReplacedAndBlamesNoHandler() {
        db = TestServers.sqlite(folder);
        AtomicBoolean once = new AtomicBoolean();
        ServerBuilder builder = builder(Meadow.game()).nodes(1);
        builder.observer = new Observer() {
            @Override
            public void threw(EntityId entity, Operation operation, Throwable cause) {
                try {
                    if (!once.getAndSet(true)) {
                        new CountDownLatch(1).await();
                    }
                } catch (InterruptedException givenUp) {
                    Thread.currentThread().interrupt();
                }
            }
        };
        SeamlineClient ada = rig.connect(rig.start(builder).uri(), "ada");

        assertThat(get(ada.act(new Meadow.Crash())).outcome()).isEqualTo(Outcome.FAILED);

        assertThat(log).anyMatch(line -> line.startsWith("A node is stuck") && line.contains("CountDownLatch.await("));
        assertThat(sql(db, "SELECT count(*) FROM set_aside")).isEqualTo("0");
    }
}
