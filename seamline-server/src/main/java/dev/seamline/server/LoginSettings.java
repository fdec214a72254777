package dev.seamline.server;

import dev.seamline.server.base.config.SettingException;
import dev.seamline.server.base.config.SettingFiles;
import dev.seamline.server.base.config.SettingText;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.edge.login.Audiences;
import dev.seamline.server.edge.login.JwtLogin;
import dev.seamline.server.edge.login.PublishedKeys;
import dev.seamline.server.edge.login.Secrets;
import dev.seamline.server.edge.login.SigningKeys;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The settings of login by JWT. No error quotes a secret or the URL, which may hold one. */
final class LoginSettings {
    static final String SECRET_VARIABLE = "SEAMLINE_JWT_SECRET";

    /** It signs for all of Unity's customers. */
    private static final String UNITY_ISSUER = "https://player-auth.services.api.unity.com";

    @Option(names = "--jwt-issuer", paramLabel = "ISS", description = "Turns on login by JWT: the iss of the tokens.")
    String issuer = "";

    @Option(
            names = "--jwt-audience",
            paramLabel = "AUD",
            split = ",",
            description = "The aud of the tokens. Of several, a token needs all.")
    List<String> audiences = List.of();

    @Option(
            names = "--jwt-any-audience",
            paramLabel = "AUD",
            split = ",",
            description = "Audiences of which a token needs any one.")
    List<String> anyAudiences = List.of();

    @Option(names = "--jwks-url", paramLabel = "URL", description = "Where the issuer publishes its keys.")
    String jwksUrl = "";

    @Option(names = JwtKeyFile.FLAG, paramLabel = "FILE", description = "Or its public keys, in PEM or JSON.")
    String keyFile = "";

    @Option(
            names = "--jwt-secret-file",
            paramLabel = "FILE",
            description = "Secrets shared with the issuer, one on each line. Or set " + SECRET_VARIABLE + ".")
    String secretFile = "";

    @Option(
            names = "--jwt-name-claim",
            paramLabel = "CLAIM",
            description = "The claim that names the player, if not sub.")
    String nameClaim = "";

    /** It has no flag, since other users of a machine can read those. */
    String secret = "";

    /** Whether any is set. A server with only some must not fall back to guests. */
    boolean isOn() {
        return !audiences.isEmpty()
                || !anyAudiences.isEmpty()
                || Stream.of(issuer, jwksUrl, keyFile, secretFile, nameClaim, secret)
                        .anyMatch(value -> !value.isEmpty());
    }

    /** Checks the settings. */
    Authenticator authenticator() {
        if (issuer.isBlank()) {
            throw StartException.usage("Login by JWT has no issuer, so set --jwt-issuer to the iss of the tokens.");
        }
        Audiences accepted = checkedAudiences();
        if (Stream.of(jwksUrl, keyFile, secretFile, secret)
                        .filter(source -> !source.isEmpty())
                        .count()
                != 1) {
            throw StartException.usage("Login by JWT needs one source of keys, so give exactly one of --jwks-url,"
                    + " --jwt-key-file, --jwt-secret-file and " + SECRET_VARIABLE + ".");
        }
        SigningKeys keys = keys();
        JwtLogin login = new JwtLogin(issuer, accepted, nameClaim.isEmpty() ? "sub" : nameClaim, keys);
        return token -> Optional.of(login.playerOf(token));
    }

    private Audiences checkedAudiences() {
        List<String> all =
                Stream.concat(audiences.stream(), anyAudiences.stream()).toList();
        if (all.isEmpty() || all.contains("")) {
            throw StartException.usage("Login by JWT has no audience, so set --jwt-audience to the aud of the tokens.");
        }
        if (Stream.concat(all.stream(), Stream.of(issuer, nameClaim)).anyMatch(value -> value.matches(".*\\h#.*"))) {
            throw StartException.usage("The JWT issuer, audience or name claim ends in a comment, which only a file of"
                    + " settings may have, so take it out.");
        }
        Audiences accepted = new Audiences(audiences, anyAudiences);
        if (issuer.equals(UNITY_ISSUER)
                && accepted.accept(
                        all.stream().filter(name -> name.startsWith("envName:")).toList())) {
            throw StartException.usage("Any Unity project can have an environment of that name, and its players could"
                    + " log in, so put upid:PROJECT_ID in --jwt-audience.");
        }
        return accepted;
    }

    private SigningKeys keys() {
        if (!jwksUrl.isEmpty()) {
            return new PublishedKeys(checkedUrl(jwksUrl), Monotonic::nowMs);
        }
        return keyFile.isEmpty() ? secrets() : JwtKeyFile.read(keyFile);
    }

    private Secrets secrets() {
        try {
            SettingText.requireDecoded(secret);
        } catch (SettingException e) {
            throw StartException.usage(SECRET_VARIABLE + " is wrong. " + e.getMessage());
        }
        List<String> secrets = (secretFile.isEmpty() ? secret : SettingFiles.text("--jwt-secret-file", secretFile))
                .lines()
                .map(SettingText::stripped)
                .filter(line -> !line.isEmpty())
                // Quotes around a secret may or may not be part of it, and it is no weaker either way.
                .flatMap(line -> Stream.of(line, SettingText.unquoted(line)).distinct())
                .toList();
        // A line of a public key would be a secret that everybody knows.
        if (secrets.stream().anyMatch(line -> line.startsWith("-----") || line.startsWith("{"))) {
            throw StartException.usage(
                    "The JWT secret is a key in PEM or JSON, so give the public key as --jwt-key-file.");
        }
        return new Secrets(secrets);
    }

    static URI checkedUrl(String text) {
        URI url = Settings.authority("--jwks-url", text, "https://HOST/PATH");
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(url.getHost());
        boolean loopback = literal == null ? url.getHost().equalsIgnoreCase("localhost") : literal.isLoopbackAddress();
        if (!url.getScheme().matches(loopback ? "https?" : "https") || url.getUserInfo() != null) {
            throw StartException.usage("Whoever can change the keys on their way can log in as anybody,"
                    + " so write --jwks-url as https://HOST/PATH, with no user or password.");
        }
        return url;
    }
}
