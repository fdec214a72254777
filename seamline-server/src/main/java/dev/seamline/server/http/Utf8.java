package dev.seamline.server.http;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Bytes as text. Replacing the bad ones would let two IDs become one. */
final class Utf8 {
    private Utf8() {}

    static String decode(String field, byte[] bytes) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw Problem.malformed(field, "It is not UTF-8, so encode it as that.");
        }
    }
}
