package dev.seamline.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.client.SeamlineClient;
import dev.seamline.server.edge.web.PageSource;
import dev.seamline.server.edge.web.Pages;
import dev.seamline.server.edge.web.WebFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a server offers a demo: pages, and a node to crash. */
class SiteTest {
    private final TestServers rig = new TestServers();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aSiteAnswersOtherPathsAndHearsWhereEachRequestIsFrom() throws IOException {
        Server server = rig.start(TestServers.meadow(TestServers.sqlite(folder))
                .site(request -> Optional.of(request)
                        .filter(known -> !known.path().equals("/none"))
                        .map(known -> new Site.Page(
                                201,
                                Map.of("x-own", "yes"),
                                ByteBuffer.wrap(known.toString().getBytes(UTF_8))))));

        assertThat(ask(server, "POST /a?b", "localhost:1", "http://localhost:1"))
                .contains(" 201 ", "x-own: yes")
                .endsWith("[method=POST, path=/a, local=true, fromOwnPage=true]");
        assertThat(ask(server, "GET /", "localhost:1", "http://localhost:2"))
                .endsWith("local=true, fromOwnPage=false]");
        assertThat(ask(server, "GET /", "a.example", "http://a.example")).endsWith("local=false, fromOwnPage=true]");
        assertThat(ask(server, "HEAD /", "localhost", "null")).contains(" 201 ").endsWith("\r\n\r\n");
        assertThat(ask(server, "GET /none", "localhost", "null")).contains(" 404 ");
        assertThat(ask(server, "GET /healthz", "localhost", "null")).endsWith("ok\n");
    }

    @Test
    void aFolderOfTheClassPathIsServedBesideTheSdkAndNothingOutsideIt() throws IOException {
        Server server = rig.start(TestServers.meadow(TestServers.sqlite(folder)).site(Site.files("/web")));

        assertThat(get(server, "/")).contains(" 200 ", "text/html; charset=utf-8", "<h1>Meadow</h1>");
        assertThat(get(server, "/parts/a%20b.js?v=2")).contains(" 200 ", "text/javascript", "export");
        assertThat(get(server, "/sdk/index.js")).contains(" 200 ", "text/javascript", "SeamlineClient");
        assertThat(ask(server, "POST /", "localhost", "null")).contains(" 405 ");
        String outside = "dev/seamline/server/Site.class";
        for (String path : List.of(
                "/none.js",
                "/parts",
                "/parts/",
                "/%zz",
                "/%00",
                "/../" + outside,
                "/%2e%2e/" + outside,
                "/parts%2f..%2f..%2f" + outside,
                "/sdk/../Site.class")) {
            assertThat(get(server, path)).as(path).contains(" 404 ");
        }
        assertThatThrownBy(() -> Site.files("/")).hasMessageContaining("such as /web");
    }

    @Test
    void aJarIsServedWithoutItsFoldersAndAMissingIndexIsExplained() throws IOException {
        Path jar = folder.resolve("game.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (String name : List.of("web/", "web/art/", "web/art/hero.png")) {
                out.putNextEntry(new JarEntry(name));
            }
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            PageSource site = new WebFiles(loader, "/", "/web", Pages.OPEN);
            Function<String, Optional<PageSource.Page>> get =
                    path -> site.answer(new PageSource.Request("GET", path, true, false));

            assertThat(get.apply("/art/hero.png").orElseThrow().headers()).containsEntry("content-type", "image/png");
            assertThat(get.apply("/art")).isEmpty();
            assertThat(UTF_8.decode(get.apply("/").orElseThrow().body()).toString())
                    .contains("src/main/resources/web");
        }
    }

    @Test
    void aLooseFileIsReadAgainOnlyOnceItHasChanged() throws IOException {
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve("web")).resolve("a.txt"), "old");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            PageSource site = new WebFiles(loader, "/", "/web", Pages.OPEN);
            Supplier<PageSource.Page> get = () -> site.answer(new PageSource.Request("GET", "/a.txt", true, false))
                    .orElseThrow();
            assertThat(get.get()).isSameAs(get.get());

            Files.setLastModifiedTime(Files.writeString(file, "new"), FileTime.fromMillis(0));
            assertThat(UTF_8.decode(get.get().body()).toString()).isEqualTo("new");
        }
    }

    @Test
    void peersTakeOverFromACrashedNodeAndANewOneJoinsAfterItsDowntime() {
        Server server = rig.start(TestServers.meadow(TestServers.sqlite(folder)).nodes(2));
        SeamlineClient ada = rig.connect(server.uri(), "ada");
        TestServers.soon().until(() -> TestServers.node(ada) != 0);
        long owner = TestServers.node(ada);

        assertThat(server.crashNode(owner, Duration.ofHours(1))).isTrue();
        TestServers.soon()
                .until(() -> TestServers.node(ada) != owner && server.counts().evictions() > 0);
        TestServers.earn(ada);
        assertThat(server.crashNode(owner, Duration.ZERO)).isFalse();
        assertThat(server.nodes()).hasSize(1);

        long heir = TestServers.node(ada);
        assertThat(server.crashNode(heir, Duration.ofMillis(100))).isTrue();
        TestServers.soon().until(() -> TestServers.node(ada) != heir);
        TestServers.earn(ada);
    }

    private static String get(Server server, String path) throws IOException {
        return ask(server, "GET " + path, "localhost", "null");
    }

    private static String ask(Server server, String line, String host, String origin) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            String request = line + " HTTP/1.1\r\nHost: " + host + "\r\nOrigin: " + origin + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
