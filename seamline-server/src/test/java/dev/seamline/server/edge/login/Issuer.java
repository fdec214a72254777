package dev.seamline.server.edge.login;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.sun.net.httpserver.HttpServer;
import dev.seamline.protocol.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** An identity service on loopback: it signs tokens, and publishes keys. */
public final class Issuer implements AutoCloseable {
    public static final String NAME = "https://id.example/";
    public static final String AUDIENCE = "meadow";
    public static final Audiences AUDIENCES = new Audiences(List.of(AUDIENCE), List.of());

    final AtomicInteger fetches = new AtomicInteger();
    public volatile int status = 200;
    public volatile String body = "";

    /** Whether it sends the start of an answer, and never the rest. */
    volatile boolean hangs;

    private final HttpServer server;

    public Issuer(JWK... keys) throws IOException {
        publish(keys);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/keys", exchange -> {
            byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
            boolean whole = !hangs;
            exchange.getResponseHeaders().add("Location", "/keys");
            exchange.sendResponseHeaders(status, 0);
            fetches.incrementAndGet();
            exchange.getResponseBody().write(bytes);
            exchange.getResponseBody().flush();
            if (whole) {
                exchange.close();
            }
        });
        server.start();
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/keys");
    }

    void publish(JWK... keys) {
        body = new JWKSet(List.of(keys)).toString(/* publicKeysOnly= */ false);
    }

    public static JWK newKey(String id) throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    }

    public static JWK secret(String text) {
        return new OctetSequenceKey.Builder(text.getBytes(StandardCharsets.UTF_8))
                .keyID("any")
                .build();
    }

    public static long inSeconds(long seconds) {
        return Instant.now().getEpochSecond() + seconds;
    }

    /** Claims that are right, which a test may change. */
    public static Map<String, Object> claims(Object subject) {
        return new HashMap<>(Map.of("iss", NAME, "aud", AUDIENCE, "exp", inSeconds(3_600), "sub", subject));
    }

    public static String token(JWK key, JWSAlgorithm algorithm, Map<String, Object> claims) {
        return token(key, new JWSHeader.Builder(algorithm), claims);
    }

    public static String token(JWK key, JWSHeader.Builder header, Map<String, Object> claims) {
        JWSObject token = new JWSObject(
                header.keyID(key.getKeyID()).build(), new Payload(Json.LENIENT.writeValueAsString(claims)));
        try {
            token.sign(new DefaultJWSSignerFactory().createJWSSigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
