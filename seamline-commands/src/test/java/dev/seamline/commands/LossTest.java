package dev.seamline.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.server.Server;
import dev.seamline.server.ServerBuilder;
import dev.seamline.server.StartException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LossTest {
    @TempDir
    Path folder;

    private String db() {
        return "jdbc:sqlite:" + folder.resolve("world.db");
    }

    private ServerBuilder server() {
        return Quarry.server().db(db()).port(0).nodes(1);
    }

    private Ran run(String... args) {
        return Ran.inThisJvm(Quarry.commands(server()), args);
    }

    @Test
    void aLossIsListedAcceptedByItsNumberAndMentionedByEachLaterAudit() throws SQLException {
        Server running = server().start();
        assertThat(run("loss", "list").exitedWith(0).text()).contains("No loss");
        try (running;
                Connection connection = DriverManager.getConnection(db());
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("BEGIN IMMEDIATE; DELETE FROM node; UPDATE world SET last_node = 0; COMMIT");
        }

        assertThat(run("loss", "list").exitedWith(0).text()).contains("'loss accept 1'", "Node 1 had committed");
        assertThat(run("loss", "accept", "2").exitedWith(1).text()).contains("no loss 2");
        assertThatThrownBy(() -> server().start()).isInstanceOf(StartException.class);

        assertThat(run("loss", "accept", "1").exitedWith(0).text()).contains("Servers may start again.");
        server().start().close();
        Ran audit = run("audit", "--json").exitedWith(0);
        assertThat(audit.text()).contains("Loss 1:", "It was accepted at");
        assertThat(audit.json().get("losses").size()).isOne();
    }
}
