package dev.seamline.server.peer;

import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;
import javax.net.ssl.X509TrustManager;

/** A key pair that lives as long as the process, and never leaves its memory. */
public final class Identity {
    private final X509Bundle bundle;
    private final String fingerprint;

    public Identity() {
        try {
            bundle = new CertificateBuilder()
                    .ecp256()
                    .subject("CN=seamline")
                    .setIsCertificateAuthority(true)
                    .buildSelfSigned();
            fingerprint = fingerprintOf(bundle.getCertificate());
        } catch (Exception e) {
            throw new IllegalStateException("This JVM cannot make a P-256 certificate.", e);
        }
    }

    public String fingerprint() {
        return fingerprint;
    }

    /** TLS for the side that listens. It admits only peers whose fingerprint passes. */
    public SslContext acceptor(Predicate<String> trusted) {
        return build(
                SslContextBuilder.forServer(bundle.getKeyPair().getPrivate(), bundle.getCertificate())
                        .clientAuth(ClientAuth.REQUIRE),
                trusted);
    }

    /** TLS for the side that dials. The fingerprint names the peer, so its host name does not matter. */
    public SslContext dialer(String expected) {
        return build(
                SslContextBuilder.forClient()
                        .keyManager(bundle.getKeyPair().getPrivate(), bundle.getCertificate())
                        .endpointIdentificationAlgorithm(null),
                expected::equals);
    }

    static String fingerprintOf(Certificate certificate) throws CertificateException {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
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
