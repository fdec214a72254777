package dev.seamline.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.protocol.PemBlock;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECPrivateKey;
import java.util.Arrays;
import java.util.Base64;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bouncy Castle writes the older forms, so that they do not come from the code under test. */
class PemKeysTest {
    private static PemBlock block(String label, byte[] der) {
        String text = "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(der));
        return PemBlock.allIn(text.getBytes(US_ASCII)).get(0);
    }

    private static KeyPair pair(String algorithm, int bits) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        return generator.generateKeyPair();
    }

    @Test
    void bothHalvesOfAnRsaKeyAreReadInTheOlderForm() throws Exception {
        KeyPair rsa = pair("RSA", 1_024);
        byte[] secret = PrivateKeyInfo.getInstance(rsa.getPrivate().getEncoded())
                .getPrivateKey()
                .getOctets();
        byte[] open = SubjectPublicKeyInfo.getInstance(rsa.getPublic().getEncoded())
                .getPublicKeyData()
                .getOctets();

        assertThat(PemKeys.decode(block("RSA PRIVATE KEY", secret), PrivateKey.class))
                .isEqualTo(rsa.getPrivate());
        assertThat(PemKeys.decode(block("RSA PUBLIC KEY", open), PublicKey.class))
                .isEqualTo(rsa.getPublic());
    }

    @ParameterizedTest
    @ValueSource(ints = {256, 384, 521})
    void anEcKeyInTheOlderFormKeepsItsCurveAndIsRefusedWhereverItIsCut(int bits) throws Exception {
        KeyPair pair = pair("EC", bits);
        ECPrivateKey key = (ECPrivateKey) pair.getPrivate();
        SubjectPublicKeyInfo open =
                SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded());
        byte[] der = new org.bouncycastle.asn1.sec.ECPrivateKey(
                        bits,
                        key.getS(),
                        open.getPublicKeyData(),
                        open.getAlgorithm().getParameters())
                .getEncoded();

        ECPrivateKey read = PemKeys.decode(block("EC PRIVATE KEY", der), ECPrivateKey.class);

        assertThat(read.getS()).isEqualTo(key.getS());
        assertThat(read.getParams().getCurve()).isEqualTo(key.getParams().getCurve());
        for (int length = 1; length < der.length; length++) {
            PemBlock cut = block("EC PRIVATE KEY", Arrays.copyOf(der, length));
            assertThatThrownBy(() -> PemKeys.decode(cut, PrivateKey.class))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessage("Block 1, at line 1, is damaged or of an unknown kind");
        }
    }
}
