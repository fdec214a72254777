package dev.seamline.server.edge.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.crypto.opts.AllowWeakRSAKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fetches are real, and the age of keys is virtual. */
class PublishedKeysTest {
    private final AtomicLong nowMs = new AtomicLong();
    private JWK old;
    private JWK next;
    private Issuer issuer;
    private JwtLogin login;

    @BeforeEach
    void start() throws Exception {
        old = Issuer.newKey("old");
        next = Issuer.newKey("next");
        issuer = new Issuer(old);
        login = new JwtLogin(Issuer.NAME, Issuer.AUDIENCES, "sub", new PublishedKeys(issuer.url(), nowMs::get));
        awaitAccepted(old, JWSAlgorithm.ES256);
    }

    @AfterEach
    void close() {
        issuer.close();
    }

    private static ConditionFactory soon() {
        return await().pollInSameThread().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofMinutes(1));
    }

    private String logIn(JWK key, JWSAlgorithm algorithm) {
        return login.playerOf(Issuer.token(key, algorithm, Issuer.claims("ada")));
    }

    private void awaitAccepted(JWK key, JWSAlgorithm algorithm) {
        soon().ignoreException(KeysUnavailableException.class)
                .until(() -> logIn(key, algorithm).equals("ada"));
    }

    private void awaitRefused(JWK key, JWSAlgorithm algorithm) {
        soon().until(() -> {
            nowMs.addAndGet(PublishedKeys.FETCHES_APART_MS);
            return catchThrowable(() -> logIn(key, algorithm)) instanceof TokenRefusedException;
        });
    }

    private void assertPutOff(JWK key) {
        assertThatThrownBy(() -> logIn(key, JWSAlgorithm.ES256)).isInstanceOf(KeysUnavailableException.class);
    }

    @Test
    void aNewKeyIsPutOffUntilTheNextFetchIsAllowedAndThenTaken() {
        issuer.publish(old, next);
        for (int i = 0; i < 20; i++) {
            assertThat(logIn(old, JWSAlgorithm.ES256)).isEqualTo("ada");
            assertPutOff(next);
        }
        assertThat(issuer.fetches).hasValue(1);

        nowMs.addAndGet(PublishedKeys.FETCHES_APART_MS);
        awaitAccepted(next, JWSAlgorithm.ES256);
        assertThat(issuer.fetches).hasValue(2);
    }

    @Test
    void aWithdrawnKeyIsRefusedOnceTheCacheIsStale() {
        issuer.publish(next);
        nowMs.set(PublishedKeys.FRESH_MS);
        assertThat(logIn(old, JWSAlgorithm.ES256)).isEqualTo("ada");

        awaitRefused(old, JWSAlgorithm.ES256);
        assertThat(nowMs.get()).isLessThan(PublishedKeys.OUTAGE_MS);
        // Also for those who wait for no fetch.
        assertThatThrownBy(() -> logIn(old, JWSAlgorithm.ES256)).isInstanceOf(TokenRefusedException.class);
    }

    @Test
    void anUnknownKeyIsRefusedAtOnceIfItsTokenIsOlderThanTheKeys() {
        Map<String, Object> claims = Issuer.claims("ada");
        claims.put("iat", Issuer.inSeconds(0));
        String young = Issuer.token(next, JWSAlgorithm.ES256, claims);
        claims.put("iat", Issuer.inSeconds(-JwtLogin.SKEW_SECONDS - 1));
        String aged = Issuer.token(next, JWSAlgorithm.ES256, claims);

        assertThatThrownBy(() -> login.playerOf(young)).isInstanceOf(KeysUnavailableException.class);
        assertThatThrownBy(() -> login.playerOf(aged)).isInstanceOf(TokenRefusedException.class);
        assertThat(issuer.fetches).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"error", "redirect", "html", "large", "hang"})
    void inAnOutageKnownKeysServeForADayAndOthersArePutOff(String fault) {
        issuer.publish(old, next);
        switch (fault) {
            case "error" -> issuer.status = 503;
            case "redirect" -> issuer.status = 302;
            case "html" -> issuer.body = "<html>";
            case "large" -> issuer.body += " ".repeat(PublishedKeys.MAX_BYTES);
            default -> issuer.hangs = true;
        }
        nowMs.set(PublishedKeys.OUTAGE_MS);

        assertPutOff(next);
        assertThat(logIn(old, JWSAlgorithm.ES256)).isEqualTo("ada");
        nowMs.incrementAndGet();
        assertPutOff(old);

        soon().until(() -> issuer.fetches.get() == 2);
        issuer.status = 200;
        issuer.hangs = false;
        issuer.publish(next);
        nowMs.addAndGet(PublishedKeys.FETCHES_APART_MS);
        awaitAccepted(next, JWSAlgorithm.ES256);
    }

    @Test
    void aKeyServesOnlyItsOwnKindAlgorithmAndUseAndOnlyIfItIsLongEnough() throws Exception {
        RSAKey rsa = new RSAKeyGenerator(2_048).keyID("rsa").generate();
        JWK pinned = new RSAKey.Builder(rsa)
                .keyID("pinned")
                .algorithm(JWSAlgorithm.PS256)
                .build();
        JWK encrypting = new RSAKey.Builder(rsa)
                .keyID("encrypting")
                .keyUse(KeyUse.ENCRYPTION)
                .build();
        JWK shared = Issuer.secret("s".repeat(32));
        issuer.publish(rsa, pinned, encrypting, shared);
        nowMs.addAndGet(PublishedKeys.FETCHES_APART_MS);

        awaitAccepted(rsa, JWSAlgorithm.RS256);
        awaitAccepted(pinned, JWSAlgorithm.PS256);
        awaitRefused(new RSAKey.Builder(rsa).keyID("pinned").build(), JWSAlgorithm.RS256);
        awaitRefused(new RSAKey.Builder(rsa).keyID("encrypting").build(), JWSAlgorithm.RS256);
        for (JWK key : List.of(shared, Issuer.secret(rsa.toPublicJWK().toJSONString()))) {
            assertThatThrownBy(() -> logIn(key, JWSAlgorithm.HS256)).hasMessageContaining("algorithm");
        }

        RSAKey weak = new RSAKeyGenerator(1_024, /* allowWeakKeys= */ true)
                .keyID("weak")
                .generate();
        issuer.publish(weak, next);
        nowMs.addAndGet(PublishedKeys.FETCHES_APART_MS);
        awaitAccepted(next, JWSAlgorithm.ES256);
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.RS256), JWTClaimsSet.parse(Issuer.claims("ada")));
        token.sign(new RSASSASigner(weak, Set.of(AllowWeakRSAKey.getInstance())));
        assertThatThrownBy(() -> login.playerOf(token.serialize())).isInstanceOf(KeysUnavailableException.class);
    }
}
