package dev.seamline.server;

import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.ClientListener;
import dev.seamline.client.SeamlineClient;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InvalidInputTest {
    private final List<ServerFrame.InvalidInput> heard = new CopyOnWriteArrayList<>();
    private final ClientListener listener = new ClientListener() {
        @Override
        public void onInvalidInput(ServerFrame.InvalidInput invalid) {
            heard.add(invalid);
        }
    };

    @Test
    void theClientHearsWhyAtMostOnceASecond(@TempDir Path folder) {
        try (TestServers rig = new TestServers()) {
            Server server = rig.start(meadow(sqlite(folder)));
            SeamlineClient ada =
                    rig.connect(SeamlineClient.builder(server.uri(), "ada").listener(listener));
            long startNs = System.nanoTime();

            ada.input(new Payload("Walk", "{\"dx\":1,\"dy\":0}"));
            for (int i = 0; i < 20; i++) {
                ada.input(new Payload("Walk", "{\"dx\":1,\"dy\":0,\"speeed\":2}"));
            }
            soon().until(() ->
                    ada.snapshot().filter(seen -> seen.appliedInput() == 21).isPresent());

            assertThat(heard.get(0).sequence()).isEqualTo(2);
            assertThat(heard.get(0).type()).isEqualTo("Walk");
            assertThat(heard.get(0).reason()).contains("speeed");
            assertThat((long) heard.size())
                    .isLessThanOrEqualTo(1 + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNs));

            soon().until(() -> {
                ada.input(new Payload("Wlak", "{}"));
                return heard.stream().anyMatch(invalid -> invalid.reason().contains("no input handler for Wlak"));
            });
        }
    }
}
