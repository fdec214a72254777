package dev.seamline.server.edge.login;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.util.JSONObjectUtils;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An issuer's public keys, as far as they can check a token. It is immutable. */
public record PublicKeys(List<Entry> entries, int skipped) {
    /** RFC 7518, section 3.3. */
    private static final int MIN_RSA_BITS = 2_048;

    public static final String KINDS =
            "Ed25519, EC on P-256, P-384 or P-521, or RSA of " + MIN_RSA_BITS + " bits or more";

    static final PublicKeys NONE = new PublicKeys(List.of(), 0);

    private static final List<Curve> CURVES = List.of(Curve.P_256, Curve.P_384, Curve.P_521);
    private static final Set<JWSAlgorithm> ALGORITHMS = Set.of(
            JWSAlgorithm.RS256,
            JWSAlgorithm.RS384,
            JWSAlgorithm.RS512,
            JWSAlgorithm.PS256,
            JWSAlgorithm.PS384,
            JWSAlgorithm.PS512,
            JWSAlgorithm.ES256,
            JWSAlgorithm.ES384,
            JWSAlgorithm.ES512,
            JWSAlgorithm.EdDSA,
            JWSAlgorithm.Ed25519);

    /** @param jwk says which tokens the key is for. Without it, the key is tried on all */
    record Entry(PublicKey key, @Nullable JWK jwk) {}

    /** Keys that have no ID, as in PEM. */
    public static PublicKeys unnamed(List<PublicKey> keys) {
        return new PublicKeys(keys.stream().map(key -> new Entry(key, null)).toList(), 0);
    }

    /** A JWK set or a lone JWK. A key that cannot be used is skipped, as RFC 7517 asks in section 5. */
    public static PublicKeys parse(String json) throws ParseException {
        Map<String, Object> set = JSONObjectUtils.parse(json);
        List<?> members =
                set == null ? null : set.containsKey("kty") ? List.of(set) : JSONObjectUtils.getJSONArray(set, "keys");
        if (members == null) {
            throw new ParseException("It has no keys", 0);
        }
        List<Entry> entries =
                members.stream().flatMap(member -> entryOf(member).stream()).toList();
        return new PublicKeys(entries, members.size() - entries.size());
    }

    @SuppressWarnings("unchecked") // A JSON object's keys are text.
    private static Optional<Entry> entryOf(@Nullable Object member) {
        try {
            if (member instanceof Map<?, ?> fields
                    && JWK.parse((Map<String, Object>) fields) instanceof AsymmetricJWK jwk) {
                PublicKey key = jwk instanceof OctetKeyPair pair ? Ed25519.keyOf(pair) : jwk.toPublicKey();
                return isUsable(key) ? Optional.of(new Entry(key, (JWK) jwk)) : Optional.empty();
            }
            return Optional.empty();
        } catch (ParseException | JOSEException | GeneralSecurityException | RuntimeException unusable) {
            return Optional.empty();
        }
    }

    public static boolean isUsable(PublicKey key) {
        return (key instanceof RSAPublicKey rsa && rsa.getModulus().bitLength() > MIN_RSA_BITS - Byte.SIZE)
                || (key instanceof ECPublicKey ec
                        && CURVES.stream().anyMatch(curve -> curve.equals(Curve.forECParameterSpec(ec.getParams()))))
                || Ed25519.isKey(key);
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Throws {@link TokenRefusedException} if the header's algorithm is not one for public keys. */
    public List<Key> candidates(JWSHeader header) {
        if (!ALGORITHMS.contains(header.getAlgorithm())) {
            throw new TokenRefusedException(
                    "The token's algorithm is not EdDSA, or RS, PS or ES with 256, 384 or 512.");
        }
        JWKMatcher matcher = JWKMatcher.forJWSHeader(header);
        return entries.stream()
                .filter(entry -> entry.jwk() == null || matcher.matches(entry.jwk()))
                .<Key>map(Entry::key)
                .toList();
    }
}
