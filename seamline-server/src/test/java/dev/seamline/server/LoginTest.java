package dev.seamline.server;

import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static dev.seamline.server.edge.login.Issuer.inSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.TokenSource;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.edge.login.Issuer;
import dev.seamline.server.edge.login.JwtLogin;
import dev.seamline.server.edge.login.Secrets;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Login by JWT, from the settings to the welcome. */
class LoginTest {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";
    private static final JWK KEY = Issuer.secret(SECRET);
    private static final String[] CLAIMS = {
        "--jwt-issuer=" + Issuer.NAME, "--jwt-any-audience=other, " + Issuer.AUDIENCE
    };

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private ServerBuilder withSecret(String secret, String... flags) {
        ServerBuilder builder = meadow(sqlite(folder));
        new Configuration(builder, Map.of("SEAMLINE_JWT_SECRET", secret)).read(flags);
        return builder;
    }

    private static String with(String claim, Object value) {
        Map<String, Object> claims = Issuer.claims("ada");
        claims.put(claim, value);
        return Issuer.token(KEY, JWSAlgorithm.HS256, claims);
    }

    private static String ofClient(String client, Object audience) {
        Map<String, Object> claims = Issuer.claims("ada");
        claims.put("client_id", client);
        claims.compute("aud", (claim, usual) -> audience);
        return Issuer.token(KEY, JWSAlgorithm.HS256, claims);
    }

    private static String typed(String type) {
        return Issuer.token(
                KEY, new JWSHeader.Builder(JWSAlgorithm.HS256).type(new JOSEObjectType(type)), Issuer.claims("ada"));
    }

    private static String playerOf(Server server, String token) {
        try (SeamlineClient client = SeamlineClient.connect(server.uri(), token)) {
            return get(client.ready()).player();
        }
    }

    private static ServerFrame.Close closeOf(Server server, String token) throws IOException {
        try (RawSocket socket = new RawSocket(server.port())) {
            return socket.hello(token).next(ServerFrame.Close.class);
        }
    }

    @Test
    void tokensAsProvidersIssueThemLogInAndEachWrongOneHearsWhy() throws Exception {
        Server server = rig.start(withSecret(SECRET, CLAIMS));
        List<String> groups =
                Stream.generate(() -> UUID.randomUUID().toString()).limit(200).toList();

        for (Object subject : List.of(
                "auth0|123", groups.get(0), "ada+x@mail.example", "https://id.example/ada", 76561197960287930L)) {
            assertThat(playerOf(server, with("sub", subject))).isEqualTo("player/" + subject);
        }
        assertThat(List.of(
                        typed("JWT"),
                        typed("at+jwt"),
                        typed("application/AT+JWT"),
                        with("aud", List.of("userinfo", Issuer.AUDIENCE)),
                        ofClient(Issuer.AUDIENCE, null),
                        with("exp", inSeconds(-1)),
                        with("nbf", inSeconds(30)),
                        with("groups", groups)))
                .allSatisfy(token -> assertThat(playerOf(server, token)).isEqualTo("player/ada"));

        String bob = with("sub", "bob");
        String ada = with("sub", "ada");
        JWSHeader.Builder critical = new JWSHeader.Builder(JWSAlgorithm.HS256)
                .criticalParams(Set.of("x"))
                .customParam("x", 1);
        for (Map.Entry<String, String> wrong : List.of(
                Map.entry("not a signed JWT", "ada"),
                Map.entry("not a signed JWT", "bnVsbA.e30.AA"),
                Map.entry("not a signed JWT", new PlainJWT(JWTClaimsSet.parse(Issuer.claims("ada"))).serialize()),
                Map.entry("not a signed JWT", with("exp", "tomorrow")),
                Map.entry("typ", typed("logout+jwt")),
                Map.entry("iss", with("iss", "https://id.example")),
                Map.entry("iss", with("iss", null)),
                Map.entry("aud", with("aud", "another game")),
                Map.entry("aud", with("aud", null)),
                Map.entry("aud", ofClient("another game", null)),
                Map.entry("aud", ofClient(Issuer.AUDIENCE, "another game")),
                Map.entry("aud", ofClient(Issuer.AUDIENCE, List.of())),
                Map.entry("no exp", with("exp", null)),
                Map.entry("expired", with("exp", inSeconds(-61))),
                Map.entry("not valid yet", with("nbf", inSeconds(600))),
                Map.entry("algorithm", Issuer.token(Issuer.newKey("k"), JWSAlgorithm.ES256, Issuer.claims("ada"))),
                Map.entry(
                        "signature",
                        Issuer.token(Issuer.secret("x".repeat(32)), JWSAlgorithm.HS256, Issuer.claims("ada"))),
                Map.entry("signature", bob.substring(0, bob.lastIndexOf('.')) + ada.substring(ada.lastIndexOf('.'))),
                Map.entry("signature", Issuer.token(KEY, critical, Issuer.claims("ada"))),
                Map.entry("in sub", with("sub", null)),
                Map.entry("sub is empty", with("sub", "")),
                Map.entry("too long", with("sub", "x".repeat(250))))) {
            ServerFrame.Close close = closeOf(server, wrong.getValue());
            assertThat(close.reason()).contains(wrong.getKey());
            assertThat(close.code()).isEqualTo(CloseCode.UNAUTHORIZED);
        }
    }

    @Test
    void eachSecretOfAFileServesAndAnyClaimCanNameThePlayer() throws IOException {
        String next = "n".repeat(64);
        Path file = Files.writeString(folder.resolve("secrets"), "\uFEFF" + SECRET + "\r\n\r\n" + next + "\r\n");
        Server server = rig.start(
                meadow(sqlite(folder)).flags(CLAIMS).flags("--jwt-secret-file=" + file, "--jwt-name-claim=uid"));
        Map<String, Object> claims = Issuer.claims("ada");
        claims.put("uid", "b0b");

        assertThat(playerOf(server, with("uid", 7))).isEqualTo("player/7");
        assertThat(playerOf(server, Issuer.token(Issuer.secret(next), JWSAlgorithm.HS512, claims)))
                .isEqualTo("player/b0b");
        assertThat(closeOf(server, with("sub", "ada")).reason()).contains("in uid");
    }

    @Test
    void publishedKeysLogInAndTheirOutagePutsPlayersOff() throws Exception {
        JWK key = Issuer.newKey("k");
        Issuer issuer = rig.own(new Issuer(key));
        String token = Issuer.token(key, JWSAlgorithm.ES256, Issuer.claims("ada"));
        ServerBuilder builder = meadow(sqlite(folder)).flags(CLAIMS).flags("--jwks-url=" + issuer.url());

        try (Server server = builder.start()) {
            assertThat(playerOf(server, token)).isEqualTo("player/ada");
        }
        issuer.status = 503;
        Server server = rig.start(builder);
        assertThat(closeOf(server, token).code()).isEqualTo(CloseCode.UNAVAILABLE);
        assertThat(closeOf(server, with("exp", 1)).code()).isEqualTo(CloseCode.UNAUTHORIZED);
    }

    /** With the example of docs/login.md. */
    @Test
    void aClientRenewsAnExpiredTokenAndKeepsItsActions() {
        URI server = rig.start(withSecret(SECRET, CLAIMS)).uri();
        Account account = new Account();
        TokenSource tokens = refused -> refused ? account.refresh() : account.cached();
        SeamlineClient client = SeamlineClient.builder(server, tokens).connect();

        earn(rig.own(client));
        assertThat(account.refreshes).hasValue(1);

        SeamlineClient hopeless = rig.own(SeamlineClient.builder(server, refused -> new Account().cached())
                .connect());
        assertThat(get(hopeless.closed())).hasMessageContainingAll("UNAUTHORIZED", "expired");
    }

    private static final class Account {
        final AtomicInteger refreshes = new AtomicInteger();

        private volatile String token = with("exp", inSeconds(-600));

        CompletableFuture<String> cached() {
            return CompletableFuture.completedFuture(token);
        }

        CompletableFuture<String> refresh() {
            refreshes.incrementAndGet();
            token = with("exp", inSeconds(600));
            return CompletableFuture.supplyAsync(() -> token);
        }
    }

    @Test
    void aConnectionOutlivesItsToken() throws IOException {
        Server server = rig.start(withSecret(SECRET, CLAIMS));
        AtomicReference<String> used = new AtomicReference<>();
        // On a busy machine, a token may have expired before it is checked.
        SeamlineClient client = soon().ignoreExceptions()
                .until(
                        () -> {
                            used.set(with("exp", inSeconds(-58)));
                            return rig.connect(SeamlineClient.builder(server.uri(), used.get())
                                    .options(options -> options.withSilenceMs(60_000)));
                        },
                        SeamlineClient::isConnected);
        JwtLogin judge = new JwtLogin(Issuer.NAME, Issuer.AUDIENCES, "sub", new Secrets(List.of(SECRET)));

        soon().untilAsserted(() ->
                assertThatThrownBy(() -> judge.playerOf(used.get())).hasMessageContaining("expired"));

        earn(client);
        assertThat(closeOf(server, used.get()).reason()).contains("expired");
    }

    @ParameterizedTest
    @CsvSource({
        "--jwt-issuer, '', --jwks-url=https://127.0.0.1/keys",
        "--jwt-issuer, '', --jwt-name-claim=uid",
        "--jwt-issuer, " + SECRET + ", --jwt-audience=a",
        "--jwt-audience, " + SECRET + ", --jwt-issuer=i",
        "exactly one, '', --jwt-issuer=i --jwt-audience=a",
        "exactly one, " + SECRET + ", --jwt-issuer=i --jwt-audience=a --jwks-url=https://127.0.0.1/keys",
        "32 bytes, hunter2, --jwt-issuer=i --jwt-audience=a",
        "PEM, -----BEGIN PUBLIC KEY-----hunter2hunter2, --jwt-issuer=i --jwt-audience=a",
        "cannot be read, '', --jwt-issuer=i --jwt-audience=a --jwt-secret-file=missing",
        "https://HOST, '', --jwt-issuer=i --jwt-audience=a --jwks-url=ftp://127.0.0.1/hunter2",
        "https://HOST, '', --jwt-issuer=i --jwt-audience=a --jwks-url=https://a:hunter2@127.0.0.1/",
        "--guests, " + SECRET + ", --jwt-issuer=i --jwt-audience=a --guests",
    })
    void aWrongSettingStopsTheStartAndQuotesNoSecret(String cure, String secret, String flags) {
        assertThatThrownBy(withSecret(secret, flags.split(" "))::start)
                .isInstanceOf(StartException.class)
                .hasMessageContaining(cure)
                .hasMessageNotContainingAny("hunter2", SECRET);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void keysComeOverPlainHttpOnlyFromThisMachine() {
        for (String url :
                List.of("http://localhost/k", "http://127.0.0.2:81/k", "http://[::1]/k", "https://id.example/k")) {
            assertThat(LoginSettings.checkedUrl(url)).hasToString(url);
        }
        for (String url :
                List.of("http://id.example/k", "http://localhost.example/k", "http://192.0.2.1/k", "id.example")) {
            assertThatThrownBy(() -> LoginSettings.checkedUrl(url)).hasMessageContaining("https://HOST/PATH");
        }
    }

    @Test
    void aGameWithItsOwnCheckTakesNoJwtSettings() {
        assertThatThrownBy(withSecret(SECRET, CLAIMS).authenticator(Optional::of)::start)
                .hasMessageContaining("checks tokens itself");
    }
}
