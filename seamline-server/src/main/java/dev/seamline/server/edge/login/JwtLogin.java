package dev.seamline.server.edge.login;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.proc.JWSVerifierFactory;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.PublicKey;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Turns a signed JWT into its player's name. Any thread may call it. */
public record JwtLogin(String issuer, Audiences audiences, String nameClaim, SigningKeys keys) {
    /** How far the issuer's clock may be from this machine's. */
    static final int SKEW_SECONDS = 60;

    /** A media type, so its case and its prefix do not count. Others, such as logout+jwt, are not for logging in. */
    private static final Pattern TYPE = Pattern.compile("(?i)(application/)?(at\\+)?jwt");

    private static final JWSVerifierFactory VERIFIERS = new DefaultJWSVerifierFactory();

    /** Throws {@link TokenRefusedException} or {@link KeysUnavailableException} if there is no such player. */
    public String playerOf(String token) {
        SignedJWT jwt;
        JWTClaimsSet claims;
        try {
            jwt = SignedJWT.parse(token);
            claims = jwt.getJWTClaimsSet();
        } catch (ParseException | RuntimeException e) {
            throw new TokenRefusedException("The token is not a signed JWT.");
        }
        JOSEObjectType type = jwt.getHeader().getType();
        require(type == null || TYPE.matcher(type.getType()).matches(), "The token's typ is not JWT or at+jwt.");
        // Before the signature, so that a token which is wrong anyway costs no fetch, and is refused in an outage too.
        checkClaims(claims);
        require(
                keys.candidates(jwt.getHeader(), minAgeMs(claims)).stream().anyMatch(key -> isSignedBy(jwt, key)),
                "The token's signature is not of a key that the server knows.");
        return new NameClaim(nameClaim).nameIn(jwt.getPayload());
    }

    private static long minAgeMs(JWTClaimsSet claims) {
        return claims.getIssueTime() == null
                ? 0
                : Instant.now().minusSeconds(SKEW_SECONDS).toEpochMilli()
                        - claims.getIssueTime().toInstant().toEpochMilli();
    }

    /** Amazon Cognito's access tokens have no aud, and name the app in client_id. */
    private boolean isForThisGame(JWTClaimsSet claims) {
        return claims.getClaim("aud") == null
                ? claims.getClaim("client_id") instanceof String client && audiences.accept(List.of(client))
                : audiences.accept(
                        claims.getAudience().stream().filter(Objects::nonNull).toList());
    }

    private void checkClaims(JWTClaimsSet claims) {
        Instant now = Instant.now();
        require(issuer.equals(claims.getIssuer()), "The token's iss is not the server's --jwt-issuer.");
        require(
                isForThisGame(claims),
                "The token's aud, or its client_id if it has no aud, lacks one of the server's --jwt-audience,"
                        + " or all of its --jwt-any-audience.");
        require(claims.getExpirationTime() != null, "The token has no exp.");
        require(
                claims.getExpirationTime().toInstant().isAfter(now.minusSeconds(SKEW_SECONDS)),
                "The token has expired.");
        require(
                claims.getNotBeforeTime() == null
                        || claims.getNotBeforeTime().toInstant().isBefore(now.plusSeconds(SKEW_SECONDS)),
                "The token is not valid yet.");
    }

    private boolean isSignedBy(SignedJWT jwt, Key key) {
        try {
            return Ed25519.isKey(key)
                    ? Ed25519.verifies(jwt, (PublicKey) key)
                    : jwt.verify(VERIFIERS.createJWSVerifier(jwt.getHeader(), key));
        } catch (JOSEException | GeneralSecurityException unfit) {
            return false;
        }
    }

    private static void require(boolean condition, String reason) {
        if (!condition) {
            throw new TokenRefusedException(reason);
        }
    }
}
