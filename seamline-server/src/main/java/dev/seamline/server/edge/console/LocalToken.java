package dev.seamline.server.edge.console;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The secret that opens the console of a program on loopback that was given no token. */
public final class LocalToken {
    /** In the working folder, beside the default store. */
    public static final Path FILE = Path.of(".seamline", "console-token");

    private static final Logger LOG = LoggerFactory.getLogger(LocalToken.class);
    private static final int BYTES = 24;

    private LocalToken() {}

    /** The one in the file, or a new one that is then kept there, so that an open console outlasts a restart. */
    public static String keptIn(Path file) {
        byte[] random = new byte[BYTES];
        new SecureRandom().nextBytes(random);
        String fresh = HexFormat.of().formatHex(random);
        try {
            if (Files.isRegularFile(file) && isPrivate(file) && Files.size(file) <= 2L * fresh.length()) {
                String kept =
                        Files.readString(file, StandardCharsets.ISO_8859_1).strip();
                if (kept.matches("[0-9a-f]{" + fresh.length() + "}")) {
                    return kept;
                }
            }
            Path folder =
                    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            // A temporary file is its owner's alone from the start.
            Path draft = Files.writeString(Files.createTempFile(folder, "token", ""), fresh + "\n");
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            LOG.info("{} cannot be written, so the console has another address at each start.", file);
        }
        return fresh;
    }

    private static boolean isPrivate(Path file) throws IOException {
        return !file.getFileSystem().supportedFileAttributeViews().contains("posix")
                || PosixFilePermissions.toString(Files.getPosixFilePermissions(file))
                        .endsWith("------");
    }
}
