package dev.seamline.server.base.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Reads the small files that flags name. Each method throws a {@link SettingException} that names the flag. */
public final class SettingFiles {
    private static final int MAX_MIB = 1;

    private SettingFiles() {}

    public static byte[] bytes(String flag, String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes((MAX_MIB << 20) + 1);
            if (bytes.length > MAX_MIB << 20) {
                throw new SettingException(file + " is larger than " + MAX_MIB + " MiB, so check " + flag + '.');
            }
            return bytes;
        } catch (IOException | InvalidPathException e) {
            // A key or a secret may have been given in place of its file's name.
            boolean looksLikeFile = file.matches("\\V*\\.\\w{1,10}|\\V{0,23}|[/.]\\V*");
            throw new SettingException("The file " + (looksLikeFile ? file : "of " + flag) + " cannot be read ("
                    + e.getClass().getSimpleName() + "), so give " + flag + " the path of a file that you may read.");
        }
    }

    /** Without byte order marks, of which joined files have several. */
    public static String text(String flag, String file) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes(flag, file)))
                    .toString()
                    .replace("\uFEFF", "");
        } catch (IOException e) {
            throw new SettingException("The file " + file + " of " + flag + " is not in UTF-8, so save it as that.");
        }
    }
}
