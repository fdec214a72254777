package dev.seamline.server.edge.login;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.OctetKeyPair;
import dev.seamline.server.base.net.Der;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.EdECPublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;

/** EdDSA (RFC 8037) by the JDK. Nimbus's own needs Google Tink, which brings Protocol Buffers with it. */
final class Ed25519 {
    private static final String NAME = "Ed25519";
    private static final int KEY_BYTES = 32;
    private static final int SIGNATURE_BYTES = 64;

    /** The ID 1.3.101.112 (RFC 8410). */
    private static final byte[] ALGORITHM = Der.sequence(HexFormat.of().parseHex("06032b6570"));

    private Ed25519() {}

    static PublicKey keyOf(OctetKeyPair jwk) throws GeneralSecurityException {
        byte[] point = jwk.getDecodedX();
        if (!jwk.getCurve().equals(Curve.Ed25519) || point.length != KEY_BYTES) {
            throw new InvalidKeyException("It is no " + NAME + " key");
        }
        byte[] encoded = Der.sequence(ALGORITHM, Der.bitString(point));
        return KeyFactory.getInstance(NAME).generatePublic(new X509EncodedKeySpec(encoded));
    }

    static boolean isKey(Key key) {
        return key instanceof EdECPublicKey edwards
                && edwards.getParams().getName().equals(NAME);
    }

    static boolean verifies(JWSObject token, PublicKey key) throws GeneralSecurityException {
        byte[] signature = token.getSignature().decode();
        // No extension is understood, so none may be critical. The JDK would take a signature with a byte too many.
        if (!JWSAlgorithm.Family.ED.contains(token.getHeader().getAlgorithm())
                || token.getHeader().getCriticalParams() != null
                || signature.length != SIGNATURE_BYTES) {
            return false;
        }
        Signature verifier = Signature.getInstance(NAME);
        verifier.initVerify(key);
        verifier.update(token.getSigningInput());
        return verifier.verify(signature);
    }
}
