package dev.seamline.server.job.outbox;

import dev.seamline.server.base.net.Hashes;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/** The symmetric signature of the Standard Webhooks specification. */
public final class Signer {
    public static final String PREFIX = "whsec_";

    private static final int MIN_KEY_BYTES = 24;
    private static final int MAX_KEY_BYTES = 64;

    private final List<byte[]> keys;

    /**
     * Signs with each of the secrets, so that a receiver can change from one to the next.
     *
     * @throws IllegalArgumentException if there is none, or one is malformed
     */
    public Signer(List<String> secrets) {
        if (secrets.isEmpty()) {
            throw new IllegalArgumentException("There is no secret.");
        }
        keys = secrets.stream().map(Signer::key).toList();
    }

    private static byte[] key(String secret) {
        byte[] bytes = Base64.getDecoder().decode(secret.startsWith(PREFIX) ? secret.substring(PREFIX.length()) : "");
        if (bytes.length < MIN_KEY_BYTES || bytes.length > MAX_KEY_BYTES) {
            throw new IllegalArgumentException("A secret is malformed.");
        }
        return bytes;
    }

    /** The value of the {@code webhook-signature} header. */
    String sign(String id, long epochSecond, byte[] body) {
        return keys.stream()
                .map(key -> Hashes.hmacSha256(key, id + '.' + epochSecond + '.', body))
                .map(mac -> "v1," + Base64.getEncoder().encodeToString(mac))
                .collect(Collectors.joining(" "));
    }
}
