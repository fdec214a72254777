package dev.seamline.server.job.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class SignerTest {
    /** The example that the specification's reference libraries are tested with. */
    private static final String SECRET = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";

    private static final String SIGNATURE = "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=";

    private static String sign(String... secrets) {
        return new Signer(List.of(secrets))
                .sign(
                        "msg_p5jXN8AQM9LWM0D4loKWxJek",
                        1_614_265_330,
                        "{\"test\": 2432232314}".getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void itGivesThePublishedSignature() {
        assertThat(sign(SECRET)).isEqualTo(SIGNATURE);
    }

    @Test
    void duringAChangeOfSecretBothSign() {
        String next = "whsec_" + "A".repeat(32);
        assertThat(sign(next, SECRET)).isEqualTo(sign(next) + ' ' + SIGNATURE);
    }

    @Test
    void anyIdFitsInAHeaderAndHasNoFullStop() {
        assertThat(Endpoint.headerOf("result:match/a.b é\r\n+%2F"))
                .isEqualTo("result:match/a%2Eb%20%C3%A9%0D%0A%2B%252F");
    }
}
