package dev.seamline.server;

import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.sqlite;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PEM files as tools and people join them. The client trusts only the root, so it needs the intermediate. */
class PemBundlesTest {
    private static final String DH = "-----BEGIN DH PARAMETERS-----\nMAYCARcCAQU=\n-----END DH PARAMETERS-----\n";

    /** OpenSSL writes the name in Latin-1. */
    private static final String BAG = "Bag Attributes\n    friendlyName: Zoë\nsubject=CN = BEGIN HERE\n";

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();
    private X509Bundle issuer;
    private String root;
    private String intermediate;
    private String leaf;
    private String key;

    @BeforeEach
    void issue() throws Exception {
        CertificateBuilder authority = new CertificateBuilder().ecp256().setIsCertificateAuthority(true);
        X509Bundle top = authority.copy().subject("CN=root").buildSelfSigned();
        issuer = authority.copy().subject("CN=intermediate").buildIssuedBy(top);
        X509Bundle server = new CertificateBuilder()
                .ecp256()
                .subject("CN=server")
                .addSanIpAddress(InetAddress.getByName("127.0.0.1"))
                .buildIssuedBy(issuer);
        root = top.getCertificatePEM();
        intermediate = issuer.getCertificatePEM();
        leaf = server.getCertificatePEM();
        key = server.getPrivateKeyPEM();
    }

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ".pem"), text, ISO_8859_1);
    }

    private String pkcs7() throws Exception {
        byte[] bundle = CertificateFactory.getInstance("X.509")
                .generateCertPath(List.of(issuer.getCertificate()))
                .getEncoded("PKCS7");
        return "-----BEGIN PKCS7-----\n" + Base64.getMimeEncoder().encodeToString(bundle) + "\n-----END PKCS7-----\n";
    }

    private Server start(String bundle) throws IOException {
        return rig.start(meadow(sqlite(folder)).quic(true).flags("--tls-cert=" + file(bundle)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"no newline", "DH", "pkcs12", "one line", "reversed", "other labels", "commented out"})
    void theWholeChainIsServed(String form) throws Exception {
        String bundle = switch (form) {
            case "no newline" -> leaf.strip() + intermediate + key;
            case "DH" -> leaf + intermediate + key + DH;
            case "pkcs12" -> BAG + leaf + BAG + intermediate + BAG + "Key Attributes: <No Attributes>\n" + key;
            case "one line" -> (leaf + intermediate + key).replaceAll("\\s+", " ");
            case "reversed" -> key + root + intermediate + leaf;
            case "other labels" -> leaf.replace(" CERT", " TRUSTED CERT") + pkcs7() + key;
            default ->
                Files.readString(Pem.in(folder).certificate()).replaceAll("(?m)^", "# ") + leaf + intermediate + key;
        };
        Server server = start(bundle);
        Path trusted = file(form.equals("pkcs12") ? BAG + root + DH : root);

        for (String scheme : List.of("wss", "quic")) {
            earn(rig.connect(new Pem(trusted, trusted, trusted).client(scheme, server.port(), scheme)));
        }
    }

    @Test
    void aDamagedCertificateIsNeverLeftOut() throws IOException {
        for (String damaged : List.of(
                intermediate.substring(1),
                intermediate.substring(100),
                intermediate.substring(0, 100),
                intermediate.replace("-----", "--"),
                intermediate.replaceFirst("MI", "M-"),
                intermediate.replaceFirst("MI", ""))) {
            Path trusted = file(root + damaged);

            assertThatThrownBy(() -> start(leaf + damaged + key)).hasMessageContainingAll("Block 2", "line ");
            assertThatThrownBy(() -> new Pem(trusted, trusted, trusted).client("wss", 1, "ada"))
                    .hasMessageContainingAll(trusted.toString(), "Block 2");
        }
    }

    @Test
    void anIssuersKeyDoesNotMakeTheIssuerTheServer() {
        assertThatThrownBy(() -> start(leaf + intermediate + issuer.getPrivateKeyPEM()))
                .hasMessageContaining("give its own key");
    }
}
