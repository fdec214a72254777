package dev.seamline.server.base.net;

import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.server.base.time.Monotonic;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import org.junit.jupiter.api.Test;

class AnonymousSocketsTest {
    @Test
    void theOldestKeepsItsPlaceForASecondAndThenGivesWay() {
        AnonymousSockets sockets = new AnonymousSockets(1, () -> {});
        Channel oldest = new EmbeddedChannel();
        long startMs = Monotonic.nowMs();
        assertThat(sockets.admit(oldest)).isTrue();

        soon().until(() -> sockets.admit(new EmbeddedChannel()));

        assertThat(Monotonic.nowMs() - startMs).isGreaterThanOrEqualTo(1_000);
        assertThat(oldest.isOpen()).isFalse();
    }
}
