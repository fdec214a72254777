package dev.seamline.server.node;

import dev.seamline.core.model.Digest;
import dev.seamline.core.rules.Rulebook;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells one build of a game from another by its code, wherever that lies and whenever it was packed. */
public final class BuildFingerprint {
    private static final Logger LOG = LoggerFactory.getLogger(BuildFingerprint.class);

    /** A folder of classes may be somebody's home. */
    private static final int MAX_FILES = 50_000;

    /** One class loader has one domain for each jar or folder. */
    private static final Map<ProtectionDomain, Optional<String>> KNOWN =
            Collections.synchronizedMap(new WeakHashMap<>());

    private BuildFingerprint() {}

    /** It covers the jars and folders that hold the game's records, first states and start positions. */
    public static String of(Rulebook rules, String build) {
        Stream<Class<?>> functions = rules.kinds().stream()
                .flatMap(kind -> Stream.<Object>of(kind.initial(), kind.start()))
                .filter(Objects::nonNull)
                .map(Object::getClass);
        return rules.ruleVersion()
                + '/'
                + build
                + '/'
                + of(Stream.concat(rules.game().records().keySet().stream(), functions));
    }

    static String of(Stream<Class<?>> classes) {
        return digest(classes.map(Class::getNestHost)
                .distinct()
                .map(type -> KNOWN.computeIfAbsent(type.getProtectionDomain(), BuildFingerprint::ofDomain)
                        .orElseGet(() -> ofClassFile(type))));
    }

    private static Optional<String> ofDomain(ProtectionDomain domain) {
        CodeSource source = domain.getCodeSource();
        return source == null || source.getLocation() == null
                ? Optional.empty()
                : ofLocation(source.getLocation().toString());
    }

    /** For a place inside a jar, as Spring Boot has them, the whole jar counts. Empty if it cannot be read. */
    static Optional<String> ofLocation(String url) {
        try {
            Path path = Path.of(URI.create(url.replaceFirst("^(?:jar:)?(?:file|nested):", "file:")
                    .replaceFirst("(?<=\\.[jw]ar)/?!.*", "")
                    .replace(" ", "%20")));
            return Optional.of(Files.isDirectory(path) ? ofFolder(path) : ofFile(path));
        } catch (IOException | RuntimeException e) {
            LOG.info("The game's code cannot be read whole. Give each build its own --build, which tells them apart.");
            return Optional.empty();
        }
    }

    /** Only classes count, since the folder may also hold a store or a log. */
    private static String ofFolder(Path folder) throws IOException {
        List<String> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder.toRealPath())) {
            for (Path file : files.limit(MAX_FILES).toList()) {
                if (file.toString().endsWith(".class")) {
                    classes.add(checksum(Files.readAllBytes(file)));
                }
            }
        }
        return digest(classes.stream());
    }

    /** A jar lists a checksum for each entry, so nothing is unpacked. Its manifest may hold the time of the build. */
    private static String ofFile(Path file) throws IOException {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            return digest(jar.stream()
                    .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("META-INF/"))
                    .map(entry -> entry.getName() + ' ' + entry.getCrc()));
        } catch (ZipException sourceFile) {
            return checksum(Files.readAllBytes(file));
        }
    }

    private static String ofClassFile(Class<?> type) {
        try (InputStream file = type.getResourceAsStream('/' + type.getName().replace('.', '/') + ".class")) {
            return file == null ? "" : checksum(file.readAllBytes());
        } catch (IOException | UncheckedIOException e) {
            return "";
        }
    }

    private static String checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return Long.toHexString(crc.getValue());
    }

    private static String digest(Stream<String> parts) {
        return HexFormat.of()
                .toHexDigits(Digest.of("code", parts.distinct().sorted().collect(Collectors.joining("\n"))));
    }
}
