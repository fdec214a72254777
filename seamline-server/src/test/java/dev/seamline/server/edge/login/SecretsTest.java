package dev.seamline.server.edge.login;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import java.security.Key;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource({"HS384, 48", "HS512, 64"})
    void aSecretServesNoHashThatIsLongerThanItself(String algorithm, int bytes) {
        Secrets secrets = new Secrets(List.of("s".repeat(bytes - 1), "s".repeat(bytes)));

        assertThat(secrets.candidates(new JWSHeader(JWSAlgorithm.parse(algorithm)), 0))
                .map(Key::getEncoded)
                .map(secret -> secret.length)
                .containsExactly(bytes);
    }
}
