package dev.seamline.store;

import static dev.seamline.store.TestNode.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.store.sql.PostgresUrl;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Databases and their URLs, as providers hand them out. */
class PostgresUrlTest {
    @Test
    @EnabledIf(SharedPostgres.AVAILABLE)
    void aProvidersUrlLogsInWhateverItsPasswordHolds() throws IOException {
        try (ThrowawayPostgres server = ThrowawayPostgres.start()) {
            String admin = server.newDatabase();
            PlainSql.run(admin, "CREATE USER ada PASSWORD 'a+b/c=@:?#&é'", "CREATE DATABASE ada OWNER ada");
            Path rules = Path.of(PlainSql.value(admin, "SHOW hba_file"));
            Files.writeString(rules, "host all ada 127.0.0.1/32 scram-sha-256\n");
            server.restart();
            String host = "127.0.0.1:" + server.port();
            String raw = "postgres://ada:a+b/c=@:?#&é@" + host;
            String escaped = "a%2Bb%2Fc%3D%40%3A%3F%23%26%C3%A9";

            try (JdbcStore store = JdbcStore.open(raw + "/ada?sslmode=disable&connect_timeout=15", SERVER)) {
                new TestNode(store);
            }
            for (String url : new String[] {
                raw + "\n",
                "postgresql://ada:" + escaped + "@" + host + "/ada?application_name=x&target_session_attrs=read-write",
                "postgresql://" + host + "/ada?user=ada&password=a+b/c=@:?#%26é",
                "jdbc:postgresql://" + host + "/ada?user=ada&password=" + escaped
            }) {
                try (JdbcStore reader = JdbcStore.openReadOnly(url);
                        JdbcStore operator = JdbcStore.openBeside(url)) {
                    assertThat(reader.game()).contains("meadow").isEqualTo(operator.game());
                }
            }
            assertThatThrownBy(() -> JdbcStore.open("postgres://ada:a/hunter2@" + host + "/ada", SERVER))
                    .isInstanceOf(StoreRefusedException.class)
                    .hasMessageContaining("password authentication failed")
                    .hasMessageNotContaining("hunter2");
            assertThatThrownBy(() -> JdbcStore.open(raw + "/ada?sslmode=verify-full", SERVER))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("SSL");
        }
    }

    @ParameterizedTest
    @EnabledIf(SharedPostgres.AVAILABLE)
    @CsvSource(delimiter = '|', textBlock = """
            sslMode=verify-full                  | Did you mean sslmode?
            SSLMODE=verify-full                  | Did you mean sslmode?
            password=hunter2&ssl-mode=verify-ca  | Did you mean sslmode?
            pgbouncer=true                       | pgbouncer
            password=a&hunter2=b                 | %26
            sslmode=verify_full                  | verify-full
            sslmode=                             | verify-full
            ssl=1                                | true or false
            sslmode=verify-full&sslmode=disable  | twice
            sslrootcert=ca.pem                   | sslmode=verify-full
            password=hunter2%                    | %25
            """)
    void noParameterIsIgnored(String parameters, String cure) {
        String url = "jdbc:postgresql://127.0.0.1:" + SharedPostgres.SERVER.port() + "/postgres?" + parameters;

        for (String form : new String[] {url, url.substring("jdbc:".length())}) {
            assertThatThrownBy(() -> JdbcStore.openReadOnly(form))
                    .isInstanceOf(StoreRefusedException.class)
                    .hasMessageContaining(cure)
                    .hasMessageNotContaining("hunter2")
                    .hasNoCause();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres://me@azure:pw@h:6543/d                        | h:6543/d?user=me%40azure&password=pw
            postgres://me@h:5432/d?password=a@b                    | h:5432/d?user=me&password=a%40b
            postgres://me:12/3@[::1]:1,h/my%20game                 | [::1]:1,h/my%20game?user=me&password=12%2F3
            postgres://me:12?3@h                                   | h/?user=me&password=12%3F3
            postgresql://h/d?sslmode=require&channel_binding=require | h/d?sslmode=require&channelBinding=require
            postgresql://h/d?options=endpoint%3Dep-1               | h/d?options=endpoint%3Dep-1
            postgres://h/d?sslmode=require&sslrootcert=ca.pem      | h/d?sslmode=verify-ca&sslrootcert=ca.pem
            postgres://h/d?sslrootcert=system | h/d?sslmode=verify-full&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory
            jdbc:postgresql://h/d?password=a+b%2B&ssl              | h/d?password=a%20b%2B&ssl=
            """)
    void theDriverIsToldWhatTheUrlMeans(String url, String jdbc) {
        assertThat(new PostgresUrl(url).toJdbc()).isEqualTo("jdbc:postgresql://" + jdbc);
    }

    @Test
    void aUrlHasAtMost32HostsAnd4096Characters() {
        String most = "postgres://" + "h,".repeat(31) + "h/d?password=";
        most += "@".repeat(4_096 - most.length());

        assertThat(new PostgresUrl(most).toJdbc()).endsWith("%40");
        for (String url : new String[] {most + "@", "postgres://" + "h,".repeat(32) + "h/d"}) {
            assertThatThrownBy(() -> new PostgresUrl(url)).hasMessageContaining("malformed");
        }
    }

    @Test
    @EnabledIf(SharedPostgres.AVAILABLE)
    void anExtensionsTableIsNotAnotherProgramsButOneBesideItIs() {
        String url = SharedPostgres.SERVER.newDatabase();
        PlainSql.run(
                url,
                "CREATE EXTENSION citext",
                "CREATE EXTENSION pg_stat_statements",
                "CREATE TABLE spatial_ref_sys (srid integer PRIMARY KEY)",
                "ALTER EXTENSION citext ADD TABLE spatial_ref_sys",
                "CREATE TABLE orders (id integer)");

        assertThatThrownBy(() -> JdbcStore.open(url, SERVER)).hasMessageContaining("another program");
        PlainSql.run(url, "DROP TABLE orders");
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            new TestNode(store);
            assertThat(store.game()).contains("meadow");
        }
    }
}
