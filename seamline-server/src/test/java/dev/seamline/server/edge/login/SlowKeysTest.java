package dev.seamline.server.edge.login;

import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import dev.seamline.server.base.time.Monotonic;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

/** An identity service that takes a fetch and never finishes its answer. */
class SlowKeysTest {
    @Test
    void aLoginWaitsOneSecondForAFetchAndTheFetchIsGivenUpAfterFive() {
        // A busy machine can only lengthen the waits, so a try that it has spoilt is made again.
        soon().untilAsserted(() -> {
            try (ServerSocket service = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
                service.setSoTimeout(10_000);
                URI url = URI.create("http://127.0.0.1:" + service.getLocalPort() + "/keys");
                long startMs = Monotonic.nowMs();
                PublishedKeys keys = new PublishedKeys(url, () -> 0);
                try (Socket fetch = service.accept()) {
                    fetch.setSoTimeout(10_000);
                    fetch.getOutputStream()
                            .write("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{".getBytes(StandardCharsets.UTF_8));

                    assertThatThrownBy(() -> keys.candidates(new JWSHeader(JWSAlgorithm.ES256), 0))
                            .isInstanceOf(KeysUnavailableException.class);
                    assertThat(Monotonic.nowMs() - startMs)
                            .as("the login's wait")
                            .isBetween(1_000L, 4_000L);

                    assertThat(fetch.getInputStream().readAllBytes()).asString().startsWith("GET /keys ");
                    assertThat(Monotonic.nowMs() - startMs).as("the fetch").isBetween(5_000L, 8_000L);
                }
            }
        });
    }
}
