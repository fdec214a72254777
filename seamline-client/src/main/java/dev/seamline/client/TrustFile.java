package dev.seamline.client;

import dev.seamline.protocol.PemBlock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.TrustManagerFactory;

/** Reads the certificates that a client trusts from a PEM file. Anything else in it, such as a key, is left unread. */
final class TrustFile {
    /** Clients with the same factory share their TLS set-up, so the same certificates give the same factory. */
    private static final Map<List<X509Certificate>, TrustManagerFactory> KNOWN = new HashMap<>();

    private TrustFile() {}

    static synchronized TrustManagerFactory read(Path file) {
        try {
            List<X509Certificate> certificates = PemBlock.allIn(Files.readAllBytes(file)).stream()
                    // In spite of its name, such a block may say that its certificate is not to be trusted.
                    .filter(block -> !block.label().startsWith("TRUSTED"))
                    .flatMap(block -> block.certificates().stream())
                    .toList();
            TrustManagerFactory trust = KNOWN.get(certificates);
            if (trust == null) {
                trust = trustIn(certificates);
                KNOWN.put(certificates, trust);
            }
            return trust;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    file + " cannot be trusted (" + e + "); give a PEM file in UTF-8 that holds certificates", e);
        }
    }

    private static TrustManagerFactory trustIn(List<X509Certificate> certificates)
            throws IOException, GeneralSecurityException {
        if (certificates.isEmpty()) {
            throw new CertificateException("it has no certificate");
        }
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (X509Certificate certificate : certificates) {
            store.setCertificateEntry("trusted-" + store.size(), certificate);
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        return trust;
    }
}
