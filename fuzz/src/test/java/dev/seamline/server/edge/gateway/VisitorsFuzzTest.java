package dev.seamline.server.edge.gateway;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.seamline.fuzz.Corpus;
import dev.seamline.fuzz.Decoding;
import dev.seamline.server.edge.web.PageSource;
import dev.seamline.server.edge.web.WebFiles;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** What a gateway reads before any frame: a page's path, the headers that say who asks, and a QUIC address token. */
class VisitorsFuzzTest {
    private static final InetSocketAddress PEER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 5000);
    private static final AddressTokens TOKENS = new AddressTokens(() -> true, () -> 0);
    private static final Proxies PROXIES = new Proxies(List.of("private"));
    private static final String CLIENT = "203.0.113.9";
    private static final String PAGE = "for everybody";

    private static PageSource site;

    @BeforeAll
    static void writeFiles(@TempDir Path classPath) throws IOException {
        Files.createDirectories(classPath.resolve("web/a"));
        Files.writeString(classPath.resolve("web/index.html"), PAGE);
        Files.writeString(classPath.resolve("web/a/b.js"), PAGE);
        Files.writeString(classPath.resolve("web/.s"), "hidden");
        Files.writeString(classPath.resolve("s"), "outside");
        site = new WebFiles(new URLClassLoader(new URL[] {classPath.toUri().toURL()}, null), "/", "web", "");
    }

    static Stream<byte[]> seeds() {
        return Stream.concat(
                Corpus.texts(
                        "/",
                        "/a/%62.js",
                        "/a/../../s",
                        "/%2es",
                        "198.51.100.7:443, [2001:db8::1]:80, ::ffff:10.0.0.1, fe80::1%1",
                        "localhost:7777",
                        "https://127.0.0.1",
                        "[::1]:80"),
                Corpus.kept("Visitors"));
    }

    @MethodSource("seeds")
    @FuzzTest
    void decode(byte[] input) {
        // Netty makes one character of each byte of a request's head.
        String text = new String(input, StandardCharsets.ISO_8859_1);
        asPath(input, text);
        asForwardedFor(input, text);
        asHostAndOrigin(text);
        assertTrue(TOKENS.validateToken(Unpooled.wrappedBuffer(input), PEER) < 0, "a forged token is refused");
    }

    private static void asPath(byte[] input, String path) {
        Decoding.bounded(input, () -> site.answer(new PageSource.Request("GET", path, false, false)))
                .ifPresent(page -> assertEquals(ByteBuffer.wrap(PAGE.getBytes(StandardCharsets.UTF_8)), page.body()));
    }

    private static void asForwardedFor(byte[] input, String header) {
        InetAddress client = Decoding.bounded(input, () -> PROXIES.clientIn(List.of(header)));
        assertFalse(client != null && (client.isLoopbackAddress() || PROXIES.include(client)), "a proxy is no client");
        // What a client says of itself stands before what the proxy has seen.
        assertEquals(CLIENT, PROXIES.clientIn(List.of(header + ", " + CLIENT)).getHostAddress());
    }

    private static void asHostAndOrigin(String text) {
        DefaultHttpHeadersFactory headers =
                DefaultHttpHeadersFactory.headersFactory().withValidation(false);
        boolean trusted = RequestOrigin.isLocal(PEER, headers.newHeaders().set("host", text))
                || RequestOrigin.hasAllowedOrigin(
                        headers.newHeaders().set("host", "localhost").set("origin", text), true, List.of());
        String ownable = text.toLowerCase(Locale.ROOT)
                .replace("https", "")
                .replace("http", "")
                .replace("localhost", "");
        assertFalse(trusted && ownable.chars().anyMatch(Character::isLetter), "somebody else could own this name");
    }
}
