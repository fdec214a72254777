package dev.seamline.core.content;

import dev.seamline.api.content.ContentFiles;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Sizes;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Files that have passed every check, and may be published.
 *
 * @param files as they are stored: under the game's names, with no byte order mark and with Unix line ends. So a
 *     checkout on Windows is the same content
 */
public record Draft(Map<String, String> files, String digest, Content content) {
    public static final int MAX_BYTES = 32 << 20;

    /** Throws an {@link dev.seamline.api.InvalidContentException} unless these are just the game's files, and valid. */
    public static Draft of(List<ContentSpec> specs, Map<String, String> given, Content earlier) {
        Problems problems = new Problems();
        List<String> names = specs.stream().map(ContentSpec::file).toList();
        Map<String, String> files = new TreeMap<>();
        new TreeMap<>(given).forEach((spelt, text) -> {
            String name = CsvCells.meant(spelt, names);
            if (!names.contains(name)) {
                problems.add(spelt, JsonMistake.noSuch("content file", spelt, names));
            } else if (Sizes.utf8(text) > ContentFiles.MAX_FILE_BYTES) {
                problems.add(spelt, ContentFiles.tooLarge());
            } else if (text.indexOf('\0') >= 0
                    || text.indexOf('\uFFFD') >= 0
                    || !StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
                problems.add(
                        spelt, "It holds a NUL or a broken character. Save it as UTF-8: in Excel, as \"CSV UTF-8\".");
            } else if (files.put(name, plain(text)) != null) {
                problems.add(spelt, "Two files stand for " + name + ". Keep one.");
            }
        });
        if (files.values().stream().mapToLong(Sizes::utf8).sum() > MAX_BYTES) {
            problems.add("All files", "Together they may take at most " + MAX_BYTES + " bytes.");
        }
        problems.throwIfAny();
        long digest = 0;
        for (Map.Entry<String, String> file : files.entrySet()) {
            digest = Digest.of(digest + " " + file.getKey(), file.getValue());
        }
        return new Draft(files, HexFormat.of().toHexDigits(digest), ContentReader.read(specs, files, earlier));
    }

    private static String plain(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
    }
}
