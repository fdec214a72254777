package dev.seamline.server;

import dev.seamline.protocol.PemBlock;
import dev.seamline.server.base.net.Der;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.List;

/** Decodes a PEM block's key. The JDK reads OpenSSL's older forms once they are wrapped with their algorithm's ID. */
final class PemKeys {
    /** Also those that the server cannot use, so that it can say so. */
    private static final List<String> ALGORITHMS = List.of("RSA", "EC", "EdDSA", "RSASSA-PSS", "XDH", "DSA");

    /** The ID 1.2.840.113549.1.1.1, with no parameters. */
    private static final byte[] RSA = Der.sequence(HexFormat.of().parseHex("06092a864886f70d0101010500"));

    /** The ID 1.2.840.10045.2.1, which the curve's must follow. */
    private static final byte[] EC = HexFormat.of().parseHex("06072a8648ce3d0201");

    /** Where an EC key names its curve (RFC 5915). */
    private static final int CURVE_TAG = 0xA0;

    private PemKeys() {}

    /** Throws {@link IllegalArgumentException} unless the block holds a key of this kind. */
    static <K extends Key> K decode(PemBlock block, Class<K> kind) {
        for (String algorithm : ALGORITHMS) {
            try {
                KeyFactory keys = KeyFactory.getInstance(algorithm);
                byte[] der = inStandardForm(block.label(), block.der());
                return kind.cast(
                        block.isPrivateKey()
                                ? keys.generatePrivate(new PKCS8EncodedKeySpec(der))
                                : keys.generatePublic(new X509EncodedKeySpec(der)));
            } catch (GeneralSecurityException | RuntimeException e) {
                // It may be of the next algorithm. The message is not passed on, since it may quote the key.
            }
        }
        throw block.damaged();
    }

    private static byte[] inStandardForm(String label, byte[] der) {
        return switch (label) {
            case "RSA PUBLIC KEY" -> Der.sequence(RSA, Der.bitString(der));
            case "RSA PRIVATE KEY" -> pkcs8(RSA, der);
            case "EC PRIVATE KEY" ->
                pkcs8(Der.sequence(EC, Der.contentOf(CURVE_TAG, Der.contentOf(Der.SEQUENCE, der))), der);
            default -> der;
        };
    }

    private static byte[] pkcs8(byte[] algorithm, byte[] key) {
        return Der.sequence(Der.element(Der.INTEGER, new byte[1]), algorithm, Der.element(Der.OCTET_STRING, key));
    }
}
