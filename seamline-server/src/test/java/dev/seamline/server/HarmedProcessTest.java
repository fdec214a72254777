package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.ActionResult;
import dev.seamline.client.SeamlineClient;
import dev.seamline.protocol.Outcome;
import dev.seamline.server.HostileGame.Act;
import dev.seamline.server.HostileGame.Harm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Handlers that harm their whole process, which is a real one. */
class HarmedProcessTest {
    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    @Test
    void aFreezeBlamesNobodyAFullHeapEndsNoThreadAndAnExitIsSetAside() throws IOException, InterruptedException {
        String db = TestServers.sqlite(folder);
        MockEndpoint webhook = rig.own(new MockEndpoint(MockEndpoint.status(200, "")));
        List<String> flags = new ArrayList<>(List.of("--db", db, "--port=0", "--nodes=1"));
        flags.addAll(webhook.flags("--webhooks", "crm"));
        ServerProcess server =
                rig.own(new ServerProcess(smallContainer(), HostileGame.class, folder, flags.toArray(String[]::new)));
        SeamlineClient ada = rig.connect(server.uri(), "ada");

        assertThat(get(ada.act(new Act(Harm.FREEZE))).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(sql(db, "SELECT count(*) FROM set_aside")).isEqualTo("0");

        // A class that is first used while the heap is full may be lost, and the server would then exit.
        get(ada.act(new Act(Harm.THROW)));
        get(ada.act(new HostileGame.Earned()));
        soon().until(() -> webhook.accepted.size() == 1);
        CompletableFuture<ActionResult> filled =
                rig.connect(server.uri(), "hog").act(new Act(Harm.FILL_HEAP));
        soon().untilAsserted(() -> assertThat(filled).as(server.log()).isDone());
        assertThat(get(filled).outcome()).isEqualTo(Outcome.FAILED);
        get(rig.connect(server.uri(), "newcomer").act(new HostileGame.Earned()));
        soon().until(() ->
                webhook.accepted.stream().map(MockEndpoint.Post::id).distinct().count() == 2);
        assertThat(TestServers.status(server.uri().getPort(), "/healthz")).isEqualTo(200);

        ada.act(new Act(Harm.EXIT));
        assertThat(server.exitStatus()).isEqualTo(1);
        assertThat(server.log()).contains("A handler has not returned", "A handler called System.exit");
        assertThat(sql(db, "SELECT stack FROM set_aside WHERE entity = 'player/" + Guests.nameOf("ada") + "'"))
                .contains("java.lang.System.exit(", "HostileGame.cause(");
    }

    /** A small heap, and whatever the image tells the JVM to do when that is full. */
    private static List<String> smallContainer() throws IOException {
        List<String> options = new ArrayList<>(List.of("-Xmx48m"));
        Pattern.compile("-XX:[^\"]*OutOfMemoryError[^\"]*")
                .matcher(Files.readString(Path.of("../deploy/Dockerfile")))
                .results()
                .forEach(option -> options.add(option.group()));
        return options;
    }

    @Test
    void aTimerThatKillsProcessAfterProcessIsSetAside() throws IOException {
        String db = Databases.POSTGRES.create(folder);
        List<ServerProcess> all = new ArrayList<>();
        ServerProcess[] running = {start(db, all), start(db, all)};
        running[1].uri();
        rig.connect(running[0].uri(), "mallory").act(new HostileGame.Lay("timer", Harm.HALT));

        soon().atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(100))
                .until(() -> {
                    for (int i = 0; i < running.length; i++) {
                        running[i] = running[i].isAlive() ? running[i] : start(db, all);
                    }
                    return sql(db, "SELECT entity FROM set_aside WHERE reason = 'CRASH'") != null;
                });

        assertThat(sql(db, "SELECT string_agg(entity || ' ' || handler_trigger, ', ') FROM set_aside"))
                .isEqualTo("Trap/timer TIMER");
        soon().until(() -> {
            for (ServerProcess server : all) {
                if (server.log().contains("when process after process died")) {
                    return get(rig.connect(server.uri(), "bystander").act(new HostileGame.Earn()))
                            .applied();
                }
            }
            return false;
        });
    }

    private ServerProcess start(String db, List<ServerProcess> all) throws IOException {
        ServerProcess server =
                rig.own(new ServerProcess(HostileGame.class, folder, "--db", db, "--port=0", "--nodes=2"));
        all.add(server);
        return server;
    }
}
