package dev.seamline.server.edge.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.ContentVersion;
import dev.seamline.server.TestServers;
import dev.seamline.store.JdbcStore;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What somebody with no login can learn of the content, and what that costs a server. */
class PublicContentTest {
    record Sale(int percent) {}

    record Odds(int jackpot) {}

    record Hero() {}

    private final ContentLibrary library = new ContentLibrary(
            "shop",
            Game.define("shop", rules -> {
                        rules.content(Sale.class, "sale.json").makePublic();
                        rules.content(Odds.class, "odds.json");
                        rules.player(Hero.class, id -> new Hero());
                    })
                    .spec()
                    .content());
    private final AtomicLong clockNs = new AtomicLong();
    private final AtomicInteger readings = new AtomicInteger();
    private final JdbcStore store;
    private final PublicContent served;

    /** Reading a version's files takes a second of {@link #clockNs}. */
    private final class Slow implements ContentStore {
        @Override
        public List<ContentVersion> versions(long before, int limit) {
            return store.content().versions(before, limit);
        }

        @Override
        public Map<String, String> files(long version) {
            readings.incrementAndGet();
            clockNs.addAndGet(Duration.ofSeconds(1).toNanos());
            return store.content().files(version);
        }

        @Override
        public boolean add(String game, ContentVersion version, Map<String, String> files) {
            return store.content().add(game, version, files);
        }
    }

    PublicContentTest(@TempDir Path folder) {
        store = JdbcStore.open(TestServers.sqlite(folder), 3_000);
        served = new PublicContent(library, new Slow(), clockNs::get);
    }

    @AfterEach
    void close() {
        served.close();
        store.close();
    }

    private void publish(String sale) {
        store.content()
                .add(
                        "shop",
                        new ContentVersion(store.content().current() + 1, sale, false, "", 0),
                        Map.of("sale.json", sale, "odds.json", "{\"jackpot\":777}"));
    }

    private String get(String path) {
        FullHttpResponse response = served.answer(
                        new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/public-content/" + path))
                .join();
        return response.status().code() + " " + response.content().toString(UTF_8);
    }

    @Test
    void nothingPrivateIsShownAndAVersionThatCannotBeReadIsTriedOnce() {
        publish("{\"percent\":5,\"secret\":777}");
        publish("{\"percent\":5}");
        library.refresh(store.content());

        assertThat(List.of("Odds", "Odds?version=1", "odds.json", "Sale?version=1", "Sale?version=1", "Sale?version=3"))
                .map(this::get)
                .allSatisfy(answer -> assertThat(answer).startsWith("404").doesNotContain("777", "secret"));
        assertThat(readings).hasValue(1);
    }

    @Test
    void callsForOldVersionsGetATenthOfTheTimeAndHoldUpNoNewVersion() {
        IntStream.rangeClosed(1, 20).forEach(percent -> publish("{\"percent\":" + percent + "}"));
        library.refresh(store.content());

        List<String> answers = IntStream.range(0, 200)
                .mapToObj(i -> get("Sale?version=" + (1 + i % 19)))
                .toList();
        assertThat(readings).hasValue(7);
        assertThat(answers.get(7)).startsWith("503");

        publish("{\"percent\":21}");
        assertThat(get("Sale?version=21")).isEqualTo("200 {\"percent\":21}");
        assertThat(library.progress().content().version()).isEqualTo(21);
        clockNs.addAndGet(Duration.ofSeconds(10).toNanos());
        assertThat(get("Sale?version=8")).isEqualTo("200 {\"percent\":8}");
    }
}
