package dev.seamline.server.edge.login;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import dev.seamline.server.base.config.SettingException;
import java.nio.charset.StandardCharsets;
import java.security.Key;
import java.util.List;
import java.util.Map;
import javax.crypto.spec.SecretKeySpec;

/** Secrets that are shared with the identity service. Each is tried, whatever key a token names. */
public final class Secrets implements SigningKeys {
    /** RFC 7518, section 3.2: a secret is at least as long as the hash. */
    static final int MIN_BYTES = 32;

    private static final Map<JWSAlgorithm, Integer> HASH_BYTES =
            Map.of(JWSAlgorithm.HS256, MIN_BYTES, JWSAlgorithm.HS384, 48, JWSAlgorithm.HS512, 64);

    private final List<byte[]> secrets;

    /** Throws {@link SettingException} if there is none, or one is too short. */
    public Secrets(List<String> texts) {
        secrets = texts.stream()
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
        if (secrets.isEmpty() || secrets.stream().anyMatch(secret -> secret.length < MIN_BYTES)) {
            throw new SettingException("A short JWT secret can be guessed from any token, so use " + MIN_BYTES
                    + " bytes or more, such as the output of 'openssl rand -hex 32'.");
        }
    }

    @Override
    public List<Key> candidates(JWSHeader header, long minAgeMs) {
        Integer hashBytes = HASH_BYTES.get(header.getAlgorithm());
        if (hashBytes == null) {
            throw new TokenRefusedException("The token's algorithm is not HS256, HS384 or HS512.");
        }
        return secrets.stream()
                .filter(secret -> secret.length >= hashBytes)
                .<Key>map(secret -> new SecretKeySpec(secret, "HMAC"))
                .toList();
    }
}
