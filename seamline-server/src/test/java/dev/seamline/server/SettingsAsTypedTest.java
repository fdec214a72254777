package dev.seamline.server;

import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files, variables and flags as people write them: each gives what was meant, or names the cause. */
class SettingsAsTypedTest {
    @TempDir
    Path folder;

    private ServerBuilder configured(Map<String, String> environment, String... flags) {
        ServerBuilder builder = meadow(sqlite(folder));
        new Configuration(builder, environment).read(flags);
        return builder;
    }

    private Path file() {
        return folder.resolve("game.properties");
    }

    private Settings read(String text) throws IOException {
        return configured(Map.of(), "--config=" + Files.writeString(file(), text)).settings;
    }

    private static AbstractThrowableAssert<?, ?> assertRefused(ThrowingCallable reading) {
        return assertThatThrownBy(reading)
                .isInstanceOfSatisfying(
                        StartException.class, e -> assertThat(e.isUsage()).isTrue())
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            db = jdbc:sqlite:world.db  # production             | jdbc:sqlite:world.db
            db = jdbc:sqlite:world.db\t# Ada's, in C:\\games\\  | jdbc:sqlite:world.db
            db = "jdbc:sqlite:world.db"                         | jdbc:sqlite:world.db
            db='jdbc:sqlite:world.db' #"production"             | jdbc:sqlite:world.db
            db = "jdbc:sqlite:C:\\games\\new\\world.db"         | jdbc:sqlite:C:\\games\\new\\world.db
            db = jdbc:sqlite:C:\\\\games\\\\new\\\\world.db     | jdbc:sqlite:C:\\games\\new\\world.db
            \uFEFFdb = jdbc:sqlite:world.db                     | jdbc:sqlite:world.db
            db\u00A0=\u00A0jdbc:sqlite:world.db\u00A0           | jdbc:sqlite:world.db
            db: jdbc:sqlite:Zo\\u00eb's world.db                | jdbc:sqlite:Zoë's world.db
            db   jdbc:sqlite:world \\#2.db                      | jdbc:sqlite:world #2.db
            db = postgres://me:a#b"c'd\\\\e@host/game           | postgres://me:a#b"c'd\\e@host/game
            db = 'postgres://me:a # b"\\n\\\\@host/game'        | postgres://me:a # b"\\n\\\\@host/game
            """)
    void aLineMeansWhatItSays(String line, String db) throws IOException {
        Settings settings = read(line + "\r\nport = '8080' # ours\r\n");

        assertThat(settings.db).isEqualTo(db);
        assertThat(settings.port).isEqualTo(8080);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            db = jdbc:sqlite:C:\\games\\new\\world.db     | backslash
            tls-cert = C:\\new\\tls.pem                   | backslash
            tls-cert = C:\\users\\hunter2.pem             | backslash
            db = postgres://me@host/game?password=hunter2\\ | ends in a backslash
            db = jdbc:sqlite:world.db #hunter2            | comment
            db = "postgres://me:hunter2@host/game         | quote
            db = "jdbc:sqlite:"hunter2.db                 | quote
            build = “hunter2”                             | quote
            jwt-audience = ["a", "hunter2"]               | quote
            port = 2                                      | line 2
            guests                                        | true or false
            config = other.properties                     | cannot name another
            postgres://me:hunter2@host/game               | unknown key
            whsec_hunter2hunter2hunter2=                  | unknown key
            [server]                                      | unknown key
            gateways = many                               | many
            """)
    void aLineThatCouldBeMisreadIsNamedWithItsCure(String line, String cause) {
        assertRefused(() -> read("# Ours\nport = 1\n" + line + "\nnodes = 1\n"))
                .hasMessageContainingAll(file() + ", line 3", cause);
    }

    @Test
    void theLinesOfAListAddUpAndMayHaveSpacesAndQuotes() throws IOException {
        Settings settings = read("""
                webhooks = a=https://a.example/#x
                origins = https://a.example, https://b.example
                webhooks = b=https://b.example/, \\
                           c=https://c.example/  # since May
                origins = "https://c.example", 'https://d.example'
                origins =
                port = 1
                port = 1
                """);

        assertThat(settings.outbox.webhooks)
                .containsExactly("a=https://a.example/#x", "b=https://b.example/", "c=https://c.example/");
        assertThat(settings.origins)
                .containsExactly("https://a.example", "https://b.example", "https://c.example", "https://d.example");
    }

    @Test
    void whatJavaWritesAsPropertiesKeepsItsMeaning() throws IOException {
        Properties properties = new Properties();
        String db = "jdbc:sqlite:C:\\games\\new # 2\\a=b!\"Zoë\".db";
        properties.putAll(Map.of("db", db, "build", "#42", "log-entity", "player/a\n\tb"));
        StringWriter text = new StringWriter();
        properties.store(text, "Ours");

        Settings settings = read("! Also a comment \\\n" + text + "jwt-issuer = https://id.\\\n    example/");

        assertThat(settings.db).isEqualTo(db);
        assertThat(settings.build).isEqualTo("#42");
        assertThat(settings.log.entities).containsExactly("player/a\n\tb");
        assertThat(settings.jwt.issuer).isEqualTo("https://id.example/");
    }

    @Test
    void aWorldWhoseNameEndsLikeACommentOrInASpaceIsNotLeftForAnEmptyOne() throws IOException {
        String commented = "jdbc:sqlite:" + Files.createFile(folder.resolve("world.db  # production"));
        String spaced = "jdbc:sqlite:" + Files.createFile(folder.resolve("world.db\n"));

        assertRefused(() -> read("db = " + commented)).hasMessageContainingAll("line 1", "names a file");
        assertRefused(() -> configured(Map.of("SEAMLINE_DB", spaced)))
                .hasMessageContainingAll("SEAMLINE_DB", "names a file");
        assertThat(read("db = \"" + commented + '"').db).isEqualTo(commented);
    }

    @Test
    void aFileThatIsNoUtf8OrTooLargeIsNamed() throws IOException {
        Files.writeString(file(), "port = 1", StandardCharsets.UTF_16);

        assertRefused(() -> configured(Map.of(), "--config=" + file())).hasMessageContainingAll(file() + "", "UTF-8");
        assertRefused(() -> read("#".repeat((1 << 20) + 1))).hasMessageContaining("1 MiB");
        assertThat(read("build = " + "\\\\".repeat(100_000)).build).hasSize(100_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s\n", "%s\r\n", " %s ", "\"%s\"", "'%s'\n", "\uFEFF%s"})
    void whatSurroundsAVariableIsNoPartOfIt(String form) throws IOException {
        Settings settings = configured(Map.of(
                        "SEAMLINE_JWT_ISSUER", form.formatted("https://id.example/"),
                        "SEAMLINE_PORT", form.formatted("8080"),
                        "SEAMLINE_GUESTS", form.formatted("true"),
                        "SEAMLINE_ORIGINS", form.formatted("https://a,\n https://b"),
                        "SEAMLINE_CONFIG", form.formatted(Files.writeString(file(), "nodes = 9"))))
                .settings;

        assertThat(settings.jwt.issuer).isEqualTo("https://id.example/");
        assertThat(settings.port).isEqualTo(8080);
        assertThat(settings.guests).isTrue();
        assertThat(settings.origins).containsExactly("https://a", "https://b");
        assertThat(settings.nodes).isEqualTo(9);
    }

    @Test
    void anEmptyVariableOverridesTheCode() {
        ServerBuilder builder = meadow(sqlite(folder)).flags("--guests", "--webhooks=a=https://a.example/");

        new Configuration(builder, Map.of("SEAMLINE_WEBHOOKS", "\n", "SEAMLINE_GUESTS", "")).read();

        assertThat(String.join(",", builder.settings.outbox.webhooks)).isEmpty();
        assertThat(builder.settings.guests).isFalse();
    }

    @Test
    void aFlagIsReadLikeAVariable() {
        Settings settings =
                configured(Map.of(), "--jwt-issuer='i'", "--port=80\r", "--origins", "https://a, https://b").settings;

        assertThat(settings.jwt.issuer).isEqualTo("i");
        assertThat(settings.port).isEqualTo(80);
        assertThat(settings.origins).containsExactly("https://a", "https://b");
    }

    @Test
    void anApiTokenMayEndInALineBreakButQuotesAroundItAreNamed() {
        try (Server server =
                configured(Map.of("SEAMLINE_API_TOKEN", "a#\"b\\\n")).start()) {
            assertThat(server.isReady()).isTrue();
        }
        assertRefused(configured(Map.of("SEAMLINE_API_TOKEN", "\"hunter2\""))::start)
                .hasMessageContainingAll("SEAMLINE_API_TOKEN", "quotes");
    }

    @Test
    void aWrongVariableOrFlagIsNamedWithoutAPassword() {
        String url = "postgres://me:a/hunter2@host/game";

        assertRefused(() -> configured(Map.of("SEAMLINE_JWT_ISSUER", "a\nhunter2")))
                .hasMessageContainingAll("SEAMLINE_JWT_ISSUER", "line break");
        assertRefused(() -> configured(Map.of(), "--config=")).hasMessageContaining("--config");
        assertRefused(() -> configured(Map.of("seamline_db", url))).hasMessageContaining("Did you mean SEAMLINE_DB?");
        assertRefused(() -> configured(Map.of("SEAMLINE_DB", url + "\uFFFD"))).hasMessageContaining("LC_ALL");
        assertRefused(
                        configured(
                                Map.of("SEAMLINE_JWT_SECRET", "hunter2\uFFFD".repeat(5)),
                                "--jwt-issuer=i",
                                "--jwt-audience=a")::start)
                .hasMessageContainingAll("SEAMLINE_JWT_SECRET", "LC_ALL");
        assertRefused(() -> configured(Map.of(), url)).hasMessageContaining("not a flag");
        assertRefused(() -> configured(Map.of(), "--port", "--db=" + url)).hasMessageContaining("--port");
        assertRefused(() -> configured(Map.of("SEAMLINE_PORT", url))).hasMessageContaining("SEAMLINE_PORT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"world.db  # production", "world.db;mode=ro", "world.db&cache=shared", "${WORLD}.db"})
    void noWorldIsMadeUnderANameThatWasMeantAsSomethingElse(String name) {
        assertThatThrownBy(configured(Map.of("SEAMLINE_DB", "jdbc:sqlite:" + folder.resolve(name)))::start)
                .isInstanceOf(StartException.class)
                .hasMessageContaining("new store");
        assertThat(folder).isEmptyDirectory();
    }
}
