package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.spec.Trigger;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.SetAside;
import dev.seamline.protocol.Outcome;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandlerCommandTest {
    record Hero() {}

    record Drink() {}

    record Ring() {}

    private static final Game GAME = Game.define(
            "inn",
            rules -> rules.player(Hero.class, id -> new Hero())
                    .onAction(Drink.class, (me, drink) -> {})
                    .onAction(Ring.class, (me, ring) -> me.after(Duration.ZERO, ring))
                    .onTimer(Ring.class, (me, ring) -> me.wallet().grant("ring", 1)));

    @Test
    void anOperatorListsAndReleasesHandlersWithAndWithoutAServer(@TempDir Path folder) {
        String url = "jdbc:sqlite:" + folder.resolve("world.db");
        String db = "--db=" + url;
        try (Server server = Seamline.server(GAME)
                        .db(url)
                        .port(0)
                        .flags("--build", "b7")
                        .authenticator(Optional::of)
                        .start();
                SeamlineClient ada = SeamlineClient.builder(server.uri(), "ada").connect()) {
            setAside(url, "ada", Trigger.TIMER, "Ring");
            setAside(url, "ada", Trigger.ACTION, "Drink");
            soon(() -> ada.act(new Drink()).join().outcome() == Outcome.FAILED);
            ada.act(new Ring()).join();
            soon(() -> Run.of("timer", "list", db).out().contains("set aside"));

            String listed = Run.of("handler", "list", db).succeeded().out();
            assertThat(listed)
                    .contains("timer Ring of player/ada", "build b7", "in force for this entity")
                    .doesNotContain("Inn.pour");
            assertThat(Run.of("handler", "list", "player/ada", "--stack", "--json", db)
                            .out())
                    .contains("    at Inn.pour\\u001b[2J", "    at Inn.main", "{\"handlers\":[{\"id\":");
            assertThat(Run.of("player", "export", "ada", db).out()).contains("Inn.pour");
            Run audit = Run.of("audit", db);
            assertThat(audit.status()).isEqualTo(1);
            assertThat(audit.out()).contains("action Drink of player/ada is set aside");

            assertThat(Run.of("handler", "release", db).status()).isEqualTo(2);
            assertThat(Run.of("handler", "release", "player/bob", "--all", db).status())
                    .isEqualTo(2);
            assertThat(Run.of("handler", "release", "player/bob", db).status()).isEqualTo(1);
            String drink = listed.lines()
                    .filter(line -> line.contains("action Drink"))
                    .findAny()
                    .orElseThrow()
                    .split(" ", 2)[0];
            assertThat(Run.of("handler", "release", drink, db).succeeded().out())
                    .contains("Released action Drink")
                    .doesNotContain("Ring");
            soon(() -> ada.act(new Drink()).join().outcome() == Outcome.APPLIED);
            Run.of("handler", "release", "player/ada", db).succeeded();
            soon(() -> Run.of("audit", db).status() == 0);
        }
        assertThat(Run.of("player", "show", "ada", db).out()).contains("player/ada holds 1 ring.");

        for (String player : new String[] {"a", "b", "c", "d"}) {
            setAside(url, player, Trigger.ACTION, "Drink");
        }
        assertThat(Run.of("handler", "list", "player/ada", db).out()).contains("in force for every player");
        assertThat(Run.of("handler", "release", "player/a", db).succeeded().out())
                .contains("still keep action Drink of every player set aside");
        Run.of("handler", "release", "--all", db).succeeded();
        assertThat(Run.of("handler", "list", db).succeeded().out()).contains("No handler is set aside.");
    }

    private static void setAside(String url, String player, Trigger trigger, String rule) {
        HandlerId handler = new HandlerId(EntityId.PLAYER, EntityId.player(player), trigger, rule);
        try (JdbcStore store = JdbcStore.openBeside(url)) {
            String stack = "\tat Inn.pour\u001b[2J\n\tat Inn.main";
            store.setAside(new NodeId(1), new SetAside(handler, SetAside.Reason.STUCK), stack, false);
        }
    }

    private static void soon(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(1)).until(condition);
    }
}
