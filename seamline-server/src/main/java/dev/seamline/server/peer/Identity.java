package dev.seamline.server.peer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.seamline.core.model.Digest;
import dev.seamline.server.base.net.Der;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.ByteArrayInputStream;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.HexFormat;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;
import javax.net.ssl.X509TrustManager;
import javax.security.auth.x500.X500Principal;

/** A key pair that lives as long as the process, and never leaves its memory. */
public final class Identity {
    /** The ID 1.2.840.10045.4.3.2. */
    private static final byte[] ECDSA_WITH_SHA256 = Der.sequence(HexFormat.of().parseHex("06082a8648ce3d040302"));

    private final KeyPair keys;
    private final X509Certificate certificate;
    private final String fingerprint;

    public Identity() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            keys = generator.generateKeyPair();
            certificate = selfSigned(keys);
            fingerprint = fingerprintOf(certificate);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM cannot make a P-256 certificate.", e);
        }
    }

    /** The least that RFC 5280 allows: version 1, and no end. Peers go by the fingerprint alone. */
    private static X509Certificate selfSigned(KeyPair keys) throws GeneralSecurityException {
        byte[] name = new X500Principal("CN=seamline").getEncoded();
        byte[] validity = Der.sequence(
                Der.element(Der.UTC_TIME, "700101000000Z".getBytes(US_ASCII)),
                Der.element(Der.GENERALIZED_TIME, "99991231235959Z".getBytes(US_ASCII)));
        byte[] serial = Der.element(Der.INTEGER, new byte[] {1});
        byte[] content = Der.sequence(
                serial,
                ECDSA_WITH_SHA256,
                name,
                validity,
                name,
                keys.getPublic().getEncoded());
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(keys.getPrivate());
        signature.update(content);
        byte[] signed = Der.sequence(content, ECDSA_WITH_SHA256, Der.bitString(signature.sign()));
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signed));
    }

    public String fingerprint() {
        return fingerprint;
    }

    /** TLS for the side that listens. It admits only peers whose fingerprint passes. */
    SslContext acceptor(Predicate<String> trusted) {
        return build(
                SslContextBuilder.forServer(keys.getPrivate(), certificate).clientAuth(ClientAuth.REQUIRE), trusted);
    }

    /** TLS for the side that dials. The fingerprint names the peer, so its host name does not matter. */
    SslContext dialer(String expected) {
        return build(
                SslContextBuilder.forClient()
                        .keyManager(keys.getPrivate(), certificate)
                        .endpointIdentificationAlgorithm(null),
                expected::equals);
    }

    static String fingerprintOf(Certificate certificate) throws CertificateException {
        return HexFormat.of().formatHex(Digest.sha256(certificate.getEncoded()));
    }

    /** Links are few and last long, so they gain little from native TLS, and the JDK's is the same everywhere. */
    private static SslContext build(SslContextBuilder builder, Predicate<String> trusted) {
        try {
            return builder.sslProvider(SslProvider.JDK)
                    .protocols("TLSv1.3")
                    .trustManager(new ByFingerprint(trusted))
                    .build();
        } catch (SSLException e) {
            throw new UncheckedIOException("This JVM cannot speak TLS 1.3, so use a full JDK.", e);
        }
    }

    private record ByFingerprint(Predicate<String> trusted) implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            checkServerTrusted(chain, type);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            if (!trusted.test(fingerprintOf(chain[0]))) {
                throw new CertificateException("The store lists no member with this key");
            }
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
