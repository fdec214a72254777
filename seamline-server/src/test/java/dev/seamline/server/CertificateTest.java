package dev.seamline.server;

import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.pkitesting.CertificateBuilder;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcePEMEncryptorBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificateTest {
    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private void assertServes(Pem pem, String... flags) {
        Server server = rig.start(meadow(sqlite(folder)).quic(true).flags(flags));
        assertThat(server.uri()).hasScheme("wss");
        earn(rig.connect(pem.client("wss", server.port(), "ada")));
        earn(rig.connect(pem.client("quic", server.port(), "bob")));
    }

    private void assertRefused(String message, String... flags) {
        assertThatThrownBy(() -> rig.start(meadow(sqlite(folder)).flags(flags)))
                .isInstanceOfSatisfying(
                        StartException.class, e -> assertThat(e.isUsage()).isTrue())
                .hasMessageContaining(message);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ".pem"), text);
    }

    /** The key in OpenSSL's older form, with a password or without. */
    private static String traditional(Path key, String password) throws IOException {
        StringWriter text = new StringWriter();
        try (PEMParser parser = new PEMParser(new StringReader(Files.readString(key)));
                JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(
                    (PrivateKeyInfo) parser.readObject(),
                    password == null
                            ? null
                            : new JcePEMEncryptorBuilder("AES-128-CBC")
                                    .setProvider(new BouncyCastleProvider())
                                    .build(password.toCharArray()));
        }
        return text.toString();
    }

    @Test
    void filesAsWindowsSavesThemServeAlsoWhenJoinedInOne() throws Exception {
        Pem pem = Pem.in(folder);
        for (Path path : List.of(pem.certificate(), pem.key(), pem.issuer())) {
            Files.writeString(path, "\uFEFF" + Files.readString(path).replaceAll("\r?\n", "\r\n") + "\r\n");
        }

        assertServes(pem, "--tls-cert=" + file(Files.readString(pem.key()) + Files.readString(pem.certificate())));
    }

    @Test
    void anRsaKeyInTheOlderFormServes() throws Exception {
        Pem pem = Pem.in(folder, new CertificateBuilder().rsa2048());
        String key = traditional(pem.key(), null);

        assertThat(key).contains("BEGIN RSA PRIVATE KEY");
        assertServes(pem, "--tls-cert=" + pem.certificate(), "--tls-key=" + file(key));
    }

    @Test
    void eachMistakeIsNamedWithItsCure() throws Exception {
        Pem pem = Pem.in(folder);
        String chain = "--tls-cert=" + pem.certificate();
        String text = Files.readString(pem.certificate());

        assertRefused("--quic needs a certificate", "--quic");
        assertRefused("--tls-key needs a certificate", "--tls-key=" + pem.key());
        assertRefused("cannot be read (NoSuchFileException)", "--tls-cert=" + folder.resolve("none"));
        assertRefused("holds no certificate", "--tls-cert=" + pem.key(), "--tls-key=" + pem.certificate());
        assertRefused("holds no private key", chain);
        assertRefused(
                "is not that of the server's",
                chain,
                "--tls-key=" + Pem.in(folder).key());
        assertRefused("has a password", chain, "--tls-key=" + file(traditional(pem.key(), "secret")));
        assertRefused("Block 1", "--tls-cert=" + file(text.substring(0, 200)));
        assertRefused("Block 1", "--tls-cert=" + file(text.replaceFirst("MI", "%%")));
        Pem edwards = Pem.in(folder, new CertificateBuilder().algorithm(CertificateBuilder.Algorithm.ed25519));
        assertRefused("an RSA or a P-256 key", "--tls-cert=" + edwards.certificate(), "--tls-key=" + edwards.key());
    }
}
