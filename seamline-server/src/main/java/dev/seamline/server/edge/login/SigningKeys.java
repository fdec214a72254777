package dev.seamline.server.edge.login;

import com.nimbusds.jose.JWSHeader;
import java.security.Key;
import java.util.List;

/** The keys that sign tokens. They decide the algorithms, so that no token can choose how it is checked. */
public interface SigningKeys {
    /**
     * The keys that may have signed a token with this header. It may block for a moment.
     *
     * @param minAgeMs the token was issued at least this long ago
     * @throws TokenRefusedException if the algorithm is not one for this kind of key
     * @throws KeysUnavailableException if they are not known now
     */
    List<Key> candidates(JWSHeader header, long minAgeMs);
}
