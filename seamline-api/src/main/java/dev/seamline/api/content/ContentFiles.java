package dev.seamline.api.content;

import dev.seamline.api.InvalidContentException;
import dev.seamline.api.spec.ContentSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Gets the text of content files, by name, for the core, which has no I/O. */
public final class ContentFiles {
    public static final int MAX_FILE_BYTES = 16 << 20;

    private ContentFiles() {}

    /** Those that the build has on its class path. */
    public static Map<String, String> shipped(List<ContentSpec> specs) {
        Map<String, String> files = new TreeMap<>();
        for (ContentSpec spec : specs) {
            String resource = spec.folder() + '/' + spec.file();
            try (InputStream in = spec.type().getClassLoader().getResourceAsStream(resource)) {
                if (in == null) {
                    throw invalid(spec.file(), "The build lacks it. Add src/main/resources/" + resource + ".");
                }
                files.put(spec.file(), text(spec.file(), in));
            } catch (IOException e) {
                throw new UncheckedIOException(resource + " cannot be read: " + e, e);
            }
        }
        return files;
    }

    public static String tooLarge() {
        return "A file may take at most " + MAX_FILE_BYTES + " bytes. Split it.";
    }

    /** Throws an {@link InvalidContentException} for a file that is too large, or not UTF-8. */
    public static String text(String name, InputStream in) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(MAX_FILE_BYTES + 1));
        if (bytes.remaining() > MAX_FILE_BYTES) {
            throw invalid(name, tooLarge());
        }
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException e) {
            throw invalid(
                    name,
                    "It is not UTF-8, from byte " + (bytes.position() + 1)
                            + " on. Save it as UTF-8: in Excel, as \"CSV UTF-8\".");
        }
    }

    private static InvalidContentException invalid(String name, String problem) {
        return new InvalidContentException(List.of(name + ": " + problem));
    }
}
