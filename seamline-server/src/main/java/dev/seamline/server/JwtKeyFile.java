package dev.seamline.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seamline.protocol.PemBlock;
import dev.seamline.server.base.config.SettingFiles;
import dev.seamline.server.base.config.SettingText;
import dev.seamline.server.edge.login.PublicKeys;
import dev.seamline.server.edge.login.SigningKeys;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;

/** Reads an issuer's public keys from a file: PEM, a JWK or a JWK set. */
final class JwtKeyFile {
    static final String FLAG = "--jwt-key-file";

    private JwtKeyFile() {}

    static SigningKeys read(String file) {
        byte[] bytes = SettingFiles.bytes(FLAG, file);
        String text = SettingText.stripped(new String(bytes, UTF_8));
        try {
            PublicKeys keys = text.startsWith("{") ? PublicKeys.parse(text) : PublicKeys.unnamed(keysIn(bytes));
            if (keys.isEmpty()) {
                throw wrong(file, "It has no key that can check a token");
            }
            return (header, minAgeMs) -> keys.candidates(header);
        } catch (ParseException e) {
            throw wrong(file, "Its JSON is no JWK and no JWK set");
        } catch (IllegalArgumentException e) {
            throw wrong(file, String.valueOf(e.getMessage()));
        }
    }

    private static List<PublicKey> keysIn(byte[] pem) {
        List<PublicKey> all = new ArrayList<>();
        for (PemBlock block : PemBlock.allIn(pem)) {
            if (block.isPrivateKey()) {
                throw new IllegalArgumentException(
                        block.place() + " is a private key, whose public one is made by 'openssl pkey -pubout'");
            }
            List<PublicKey> keys = block.label().endsWith("KEY")
                    ? List.of(PemKeys.decode(block, PublicKey.class))
                    : block.certificates().stream()
                            .map(X509Certificate::getPublicKey)
                            .toList();
            if (!keys.stream().allMatch(PublicKeys::isUsable)) {
                throw new IllegalArgumentException(block.place() + " is too short or of another kind");
            }
            all.addAll(keys);
        }
        return all;
    }

    private static StartException wrong(String file, String cause) {
        return StartException.usage(file + " cannot be used. " + cause + ", so give " + FLAG
                + " public keys in PEM or JSON: " + PublicKeys.KINDS + '.');
    }
}
