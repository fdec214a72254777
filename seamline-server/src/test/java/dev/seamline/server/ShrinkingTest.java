package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShrinkingTest {
    @AutoClose
    private final TestServers rig = new TestServers();

    private static ServerBuilder server(String db, double side) {
        Game game = Game.define("meadow", rules -> {
            rules.world(side, side);
            rules.player(Meadow.Hero.class, id -> new Meadow.Hero(0))
                    .onAction(Meadow.Jump.class, (hero, jump) -> hero.moveTo(Position.of(jump.x(), jump.y())));
        });
        return Seamline.server(game).db(db).port(0);
    }

    @Test
    void aSmallerWorldThatRunningServersKeptOutIsCheckedAgainAndItsMovesAreLogged(@TempDir Path folder) {
        String db = Databases.POSTGRES.create(folder);
        Server large = rig.start(server(db, 400));
        assertThatThrownBy(() -> server(db, 100).start()).hasMessageContaining("A running server has");
        try (SeamlineClient ada = rig.connect(large.uri(), "ada")) {
            get(ada.act(new Meadow.Jump(300, 50)));
        }
        large.close();

        assertThatThrownBy(() -> server(db, 100).start()).hasMessageContaining("--shrink-world");

        List<String> log = new CopyOnWriteArrayList<>();
        rig.listenToTheLog(line -> log.add(line.getFormattedMessage()));
        SeamlineClient ada =
                rig.connect(rig.start(server(db, 100).flags("--shrink-world")).uri(), "ada");
        assertThat(log)
                .anyMatch(line -> line.startsWith("The world has shrunk, so \"player/")
                        && line.endsWith("moves from (300.0, 50.0) to (100.0, 50.0)."));
        soon().until(() -> ada.snapshot()
                .flatMap(WorldSnapshot::self)
                .filter(body -> body.x() == 100)
                .isPresent());
    }
}
