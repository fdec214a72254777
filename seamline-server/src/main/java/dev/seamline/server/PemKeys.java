package dev.seamline.server;

import dev.seamline.protocol.PemBlock;
import java.io.IOException;
import java.io.StringReader;
import java.security.Key;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** Decodes a PEM block's key, also in OpenSSL's older forms, which the JDK does not read. */
final class PemKeys {
    private PemKeys() {}

    /** Throws {@link IllegalArgumentException} unless the block holds a key of this kind. */
    static <K extends Key> K decode(PemBlock block, Class<K> kind) {
        JcaPEMKeyConverter converter = new JcaPEMKeyConverter();
        try (PEMParser parser = new PEMParser(new StringReader(block.canonicalText()))) {
            Object parsed = parser.readObject();
            return kind.cast(
                    parsed instanceof SubjectPublicKeyInfo key
                            ? converter.getPublicKey(key)
                            : converter.getPrivateKey(
                                    parsed instanceof PEMKeyPair pair
                                            ? pair.getPrivateKeyInfo()
                                            : (PrivateKeyInfo) parsed));
        } catch (IOException | RuntimeException e) {
            // Without the parser's message, which may quote the key.
            throw block.damaged();
        }
    }
}
