package dev.seamline.server;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.PemBlock;
import dev.seamline.server.base.config.SettingFiles;
import dev.seamline.server.edge.gateway.Tls;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the user's certificate and key from PEM files, and says what is wrong with them before a client finds out. */
final class Certificate {
    private static final Logger LOG = LoggerFactory.getLogger(Certificate.class);
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

    private Certificate() {}

    /** Null if the settings name no certificate. */
    static @Nullable Tls load(Settings settings) {
        String chainFile = settings.tlsCert;
        if (chainFile == null) {
            if (settings.quic || settings.tlsKey != null) {
                throw StartException.usage(
                        (settings.quic ? "--quic" : "--tls-key") + " needs a certificate, so give --tls-cert too.");
            }
            return null;
        }
        String keyFile = settings.tlsKey == null ? chainFile : settings.tlsKey;
        try {
            List<X509Certificate> certificates =
                    read("--tls-cert", chainFile, blocks -> certificatesIn(blocks, chainFile));
            PrivateKey key = read("--tls-key", keyFile, blocks -> keyIn(blocks, keyFile));
            if (!moveOwnToFront(certificates, key)) {
                throw StartException.usage("The key in " + keyFile + " is not that of the server's certificate in "
                        + chainFile + ", so give its own key.");
            }
            X509Certificate[] chain = certificates.toArray(X509Certificate[]::new);
            warnIfOutOfDate(chain[0], chainFile);
            return new Tls(SslContextBuilder.forServer(key, chain).build(), settings.quic ? quic(key, chain) : null);
        } catch (GeneralSecurityException | IOException e) {
            throw StartException.usage("TLS cannot use " + chainFile + " and " + keyFile + " (" + e.getMessage()
                    + "), so give a certificate with an RSA or a P-256 key.");
        }
    }

    private static QuicSslContext quic(PrivateKey key, X509Certificate[] chain) {
        if (!Quic.isAvailable()) {
            throw StartException.failure(
                    "QUIC's native library does not load on this machine (" + Quic.unavailabilityCause()
                            + "), so leave out --quic.",
                    Quic.unavailabilityCause());
        }
        return QuicSslContextBuilder.forServer(key, null, chain)
                .applicationProtocols(ClientFrame.ALPN)
                .build();
    }

    private static <T> T read(String flag, String file, Function<List<PemBlock>, T> decoder) {
        byte[] pem = SettingFiles.bytes(flag, file);
        try {
            return decoder.apply(PemBlock.allIn(pem));
        } catch (IllegalArgumentException e) {
            throw StartException.usage(file + " cannot be used. " + e.getMessage() + ", so give " + flag
                    + " the PEM file as it was issued.");
        }
    }

    private static List<X509Certificate> certificatesIn(List<PemBlock> blocks, String file) {
        List<X509Certificate> certificates = new ArrayList<>();
        blocks.forEach(block -> certificates.addAll(block.certificates()));
        if (certificates.isEmpty()) {
            throw StartException.usage(file + " holds no certificate, so give --tls-cert a PEM file in UTF-8 with a"
                    + " line -----BEGIN CERTIFICATE-----.");
        }
        return certificates;
    }

    private static PrivateKey keyIn(List<PemBlock> blocks, String file) {
        PemBlock block = blocks.stream()
                .filter(PemBlock::isPrivateKey)
                .findFirst()
                .orElseThrow(() -> StartException.usage(file + " holds no private key, so give --tls-key a PEM file in"
                        + " UTF-8 with a line such as -----BEGIN PRIVATE KEY-----."));
        if (block.isEncrypted()) {
            throw StartException.usage("The key in " + file + " has a password, so give --tls-key a copy without one,"
                    + " made by: openssl pkey -in KEY -out COPY");
        }
        return PemKeys.decode(block, PrivateKey.class);
    }

    /** A bundle may be in any order, but TLS starts with the server's own. Returns whether there is one for the key. */
    private static boolean moveOwnToFront(List<X509Certificate> certificates, PrivateKey key)
            throws GeneralSecurityException {
        for (int i = 0; i < certificates.size(); i++) {
            X509Certificate certificate = certificates.get(i);
            boolean isIssuer = certificates.stream()
                    .anyMatch(other -> !other.getPublicKey().equals(certificate.getPublicKey())
                            && other.getIssuerX500Principal().equals(certificate.getSubjectX500Principal()));
            if ((i == 0 || !isIssuer) && belongTogether(key, certificate)) {
                Collections.reverse(certificates.subList(0, i + 1));
                return true;
            }
        }
        return false;
    }

    private static boolean belongTogether(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        String algorithm = SIGNATURES.get(key.getAlgorithm());
        if (algorithm == null) {
            throw new InvalidKeyException("the key is " + key.getAlgorithm());
        }
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(key);
        byte[] proof = signature.sign();
        try {
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(proof);
        } catch (InvalidKeyException | SignatureException ofAnotherKind) {
            return false;
        }
    }

    /** No refusal, or a late renewal would also keep a crashed server from coming back. */
    private static void warnIfOutOfDate(X509Certificate certificate, String file) {
        try {
            certificate.checkValidity();
        } catch (CertificateException e) {
            LOG.warn(
                    "The certificate in {} is valid only from {} to {}, so clients will refuse it. Renew it.",
                    file,
                    certificate.getNotBefore().toInstant(),
                    certificate.getNotAfter().toInstant());
        }
    }
}
