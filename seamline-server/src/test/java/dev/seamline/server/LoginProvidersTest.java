package dev.seamline.server;

import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import dev.seamline.protocol.Json;
import dev.seamline.server.edge.login.Issuer;
import dev.seamline.server.edge.login.KeysUnavailableException;
import dev.seamline.server.edge.login.TokenRefusedException;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Audiences, names and keys as identity providers have them, from the settings to the player's name. */
class LoginProvidersTest {
    private static final String SECRET = "0123456789abcdef#\\\"0123456789abcdef";
    private static final String UNITY = "https://player-auth.services.api.unity.com";
    private static final String ISSUER = "--jwt-issuer=" + Issuer.NAME;
    private static final String AUDIENCE = "--jwt-audience=" + Issuer.AUDIENCE;

    @TempDir
    Path folder;

    private Authenticator login(String secret, String... flags) {
        ServerBuilder builder = meadow(sqlite(folder));
        new Configuration(builder, Map.of("SEAMLINE_JWT_SECRET", secret)).read(flags);
        return builder.settings.jwt.authenticator();
    }

    private Authenticator withKeyFile(String text) throws Exception {
        return login("", ISSUER, AUDIENCE, "--jwt-key-file=" + Files.writeString(folder.resolve("keys"), text));
    }

    private static Optional<String> playerOf(Authenticator login, String token) {
        return soon().ignoreException(KeysUnavailableException.class)
                .until(() -> login.playerOf(token), Optional::isPresent);
    }

    private static void assertRefused(Authenticator login, String token, String reason) {
        assertThatThrownBy(() -> login.playerOf(token))
                .isInstanceOf(TokenRefusedException.class)
                .hasMessageContaining(reason);
    }

    private static String ofUnity(String... audiences) {
        Map<String, Object> claims = Issuer.claims("ada");
        claims.putAll(Map.of("iss", UNITY, "aud", List.of(audiences)));
        return Issuer.token(Issuer.secret(SECRET), JWSAlgorithm.HS256, claims);
    }

    private static String named(String claim, String json) throws Exception {
        String claims = "{\"iss\":\"%s\",\"aud\":\"%s\",\"exp\":%d,\"%s\":%s}"
                .formatted(Issuer.NAME, Issuer.AUDIENCE, Issuer.inSeconds(600), claim, json);
        JWSObject token = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload(claims.getBytes(ISO_8859_1)));
        token.sign(new MACSigner(SECRET));
        return token.serialize();
    }

    private static KeyPair edwards() throws Exception {
        return KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    }

    private static String signed(KeyPair keys, String header) throws Exception {
        String text = Base64URL.encode(header.replace('\'', '"')) + "."
                + Base64URL.encode(Json.LENIENT.writeValueAsString(Issuer.claims("ada")));
        Signature signature = Signature.getInstance("Ed25519");
        signature.initSign(keys.getPrivate());
        signature.update(text.getBytes(UTF_8));
        return text + "." + Base64URL.encode(signature.sign());
    }

    private static String jwk(KeyPair keys) {
        byte[] encoded = keys.getPublic().getEncoded();
        return "{\"kty\":\"OKP\",\"crv\":\"Ed25519\",\"kid\":\"ed\",\"x\":\"%s\"}"
                .formatted(Base64URL.encode(Arrays.copyOfRange(encoded, encoded.length - 32, encoded.length)));
    }

    private static String pem(String label, Key key) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----"
                .formatted(label, Base64.getMimeEncoder().encodeToString(key.getEncoded()));
    }

    @Test
    void aTokenNeedsEveryAudience() throws Exception {
        Authenticator login = login(SECRET, "--jwt-issuer=" + UNITY, "--jwt-audience=upid:MINE,envName:production");

        assertThat(login.playerOf(ofUnity("idd:1", "envName:production", "upid:MINE")))
                .contains("ada");
        assertRefused(login, ofUnity("upid:THEIRS", "envName:production"), "--jwt-any-audience");
        assertRefused(login, ofUnity("upid:MINE", "envName:test"), "aud");
    }

    @Test
    void aTokenNeedsOneOfTheAlternativesToo() throws Exception {
        Authenticator login = login(
                SECRET, "--jwt-issuer=" + UNITY, "--jwt-audience=upid:MINE", "--jwt-any-audience=envName:a,envName:b");

        assertThat(login.playerOf(ofUnity("upid:MINE", "envName:a"))).contains("ada");
        assertThat(login.playerOf(ofUnity("upid:MINE", "envName:b"))).contains("ada");
        assertRefused(login, ofUnity("upid:MINE", "envName:c"), "aud");
        assertRefused(login, ofUnity("upid:THEIRS", "envName:a"), "aud");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--jwt-audience=envName:production", "--jwt-any-audience=upid:MINE,envName:production"})
    void audiencesThatEveryUnityProjectHasStopTheStart(String flag) {
        assertThatThrownBy(() -> login(SECRET, "--jwt-issuer=" + UNITY, flag)).hasMessageContaining("upid:");
    }

    @Test
    void aCommentInAVariableStopsTheStart() {
        assertThatThrownBy(() -> login(SECRET, ISSUER + " # production", AUDIENCE))
                .hasMessageContaining("comment");
    }

    @ParameterizedTest
    @CsvSource({
        "sub, 18446744073709551001",
        "sub, 18446744073709551002",
        "uid, 18446744073709551002",
        "sub, 9223372036854775807",
        "sub, 76561198000000001",
        "sub, -7",
        // From an issuer that holds every number as a double. Its players have accounts under these names.
        "sub, 7.0",
        "sub, 1.2345678E7"
    })
    void aNumberNamesItsOwnPlayer(String claim, String number) throws Exception {
        assertThat(login(SECRET, ISSUER, AUDIENCE, "--jwt-name-claim=" + claim).playerOf(named(claim, number)))
                .contains(number);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8446744073709552E19", "9007199254740993.0", "7.00000000000000001", "1.5", "\"José\""})
    void aNameThatMayHaveLostWhatSetsItApartIsRefused(String json) throws Exception {
        assertRefused(login(SECRET, ISSUER, AUDIENCE), named("sub", json), "sub");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s\n", "\"%s\"", "'%s'\r\n"})
    void aSecretMayHoldAnythingAndMayBeInQuotes(String form) throws Exception {
        String secret = form.formatted(SECRET.replace("\"", ""));
        Authenticator login = login(secret, ISSUER + "\n", AUDIENCE + "\n");

        for (String key : List.of(secret.strip(), SECRET.replace("\"", ""))) {
            assertThat(login.playerOf(Issuer.token(Issuer.secret(key), JWSAlgorithm.HS256, Issuer.claims("ada"))))
                    .contains("ada");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'kty':'EC','crv':'BP-256','x':'AA','y':'AA'}",
                "{'kty':'EC','crv':'P-256','x':'AA','y':'AA'}",
                "{'kty':'RSA','e':'AQAB'}",
                "{'kty':'OKP','crv':'Ed25519','x':'AA'}",
                "{'kty':'OKP','crv':'X25519','x':'AA','use':'enc','key_ops':['verify']}",
                "{'kty':'AKP','alg':'ML-DSA-44','pub':'AA'}",
                "{}, null, 7"
            })
    void anUnusualKeyBlocksNoOther(String unusual) throws Exception {
        JWK key = Issuer.newKey("k");
        try (Issuer issuer = new Issuer()) {
            issuer.body = "{\"keys\":[" + unusual.replace('\'', '"') + "," + key.toPublicJWK() + "]}";
            Authenticator login = login("", ISSUER, AUDIENCE, "--jwks-url=" + issuer.url());

            assertThat(playerOf(login, Issuer.token(key, JWSAlgorithm.ES256, Issuer.claims("ada"))))
                    .contains("ada");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"published", "JWKS", "JWK", "PEM"})
    void anEd25519KeyServes(String source) throws Exception {
        KeyPair keys = edwards();
        try (Issuer issuer = new Issuer()) {
            issuer.body = "{\"keys\":[" + jwk(keys) + "]}";
            Authenticator login = switch (source) {
                case "published" -> login("", ISSUER, AUDIENCE, "--jwks-url=" + issuer.url());
                case "JWKS" -> withKeyFile("\uFEFF" + issuer.body);
                case "JWK" -> withKeyFile(jwk(keys));
                default -> withKeyFile(pem("PUBLIC KEY", keys.getPublic()));
            };
            String token = signed(keys, "{'alg':'EdDSA','kid':'ed'}");

            assertThat(playerOf(login, token)).contains("ada");
            assertThat(playerOf(login, signed(keys, "{'alg':'Ed25519'}"))).contains("ada");
            assertRefused(login, signed(edwards(), "{'alg':'EdDSA','kid':'ed'}"), "signature");
            assertRefused(login, token + "A", "signature");
            assertRefused(login, signed(keys, "{'alg':'EdDSA','crit':['x'],'x':1}"), "signature");
            assertRefused(login, named("sub", "1"), "algorithm");
        }
    }

    @Test
    void eachKeyOfAPemFileServesItsOwnAlgorithms() throws Exception {
        JWK rsa = new RSAKeyGenerator(2_048).keyID("any").generate();
        X509Bundle certified = new CertificateBuilder()
                .algorithm(CertificateBuilder.Algorithm.ed25519)
                .subject("CN=id")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        JWK ec = Issuer.newKey("k");
        Authenticator login = withKeyFile(pem("PUBLIC KEY", rsa.toRSAKey().toPublicKey())
                + certified.getCertificatePEM()
                + pem("PUBLIC KEY", ec.toECKey().toPublicKey()));

        assertThat(List.of(
                        Issuer.token(rsa, JWSAlgorithm.RS256, Issuer.claims("ada")),
                        Issuer.token(ec, JWSAlgorithm.ES256, Issuer.claims("ada")),
                        signed(certified.getKeyPair(), "{'alg':'EdDSA'}")))
                .allSatisfy(token -> assertThat(login.playerOf(token)).contains("ada"));
        assertRefused(login, signed(certified.getKeyPair(), "{'alg':'ES256'}"), "signature");
    }

    @Test
    void aKeyFileThatCannotServeStopsTheStart() throws Exception {
        KeyPairGenerator weak = KeyPairGenerator.getInstance("RSA");
        weak.initialize(1_024);
        String good = pem("PUBLIC KEY", edwards().getPublic());

        Map.of(
                        pem("PRIVATE KEY", edwards().getPrivate()),
                        "-pubout",
                        good + pem("PUBLIC KEY", weak.generateKeyPair().getPublic()),
                        "Block 2",
                        good.substring(0, 60),
                        "Block 1",
                        "{\"keys\":[]}",
                        "no key",
                        "{",
                        "JWK",
                        SECRET,
                        "no key")
                .forEach((text, cause) -> assertThatThrownBy(() -> withKeyFile(text))
                        .isInstanceOf(StartException.class)
                        .hasMessageContainingAll("--jwt-key-file", cause)
                        .hasMessageNotContaining(SECRET));
    }
}
