package dev.seamline.server.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildFingerprintTest {
    @TempDir
    Path folder;

    @Test
    void aJarCountsByItsCodeAndNotByItsPlaceOrTime() throws IOException {
        Path jar = jar("my game.jar", "one", 1);
        assertThat(of(jar)).isEqualTo(of(jar("copy.jar", "one", 2))).isNotEqualTo(of(jar("next.jar", "two", 1)));

        String path = jar.toUri().getRawPath();
        assertThat(Stream.of(
                        "jar:file:" + path + "!/BOOT-INF/classes!/",
                        "jar:nested:" + path + "/!BOOT-INF/lib/game.jar!/",
                        "file:" + jar))
                .allSatisfy(url -> assertThat(BuildFingerprint.ofLocation(url)).contains(of(jar)));
    }

    @Test
    void aFolderCountsByItsClassesAlone() throws IOException {
        Path classes = Files.createDirectories(folder.resolve("game/rules"));
        Files.writeString(classes.resolve("Hero.class"), "one");
        String first = of(folder);

        Files.writeString(folder.resolve("world.db"), "rows");
        assertThat(of(folder)).isEqualTo(first);

        Files.writeString(classes.resolve("Hero.class"), "two");
        assertThat(of(folder)).isNotEqualTo(first);
    }

    @Test
    void aSourceFileCountsByItsText() throws IOException {
        Path source = folder.resolve("Game.java");
        assertThat(of(Files.writeString(source, "one"))).isNotEqualTo(of(Files.writeString(source, "two")));
    }

    @Test
    void codeThatCannotBeFoundCountsByTheFilesOfItsClasses() {
        assertThat(Stream.of("vfs:/content/game.war", "file:" + folder.resolve("gone.jar"), "no URL at all"))
                .allSatisfy(url -> assertThat(BuildFingerprint.ofLocation(url)).isEmpty());
        // The JDK's own classes have no source.
        assertThat(BuildFingerprint.of(Stream.of(String.class)))
                .isEqualTo(BuildFingerprint.of(Stream.of(String.class)))
                .isNotEqualTo(BuildFingerprint.of(Stream.of(Long.class)));
    }

    private static String of(Path source) {
        return BuildFingerprint.ofLocation(source.toUri().toString()).orElseThrow();
    }

    private Path jar(String name, String code, int day) throws IOException {
        Path jar = folder.resolve(name);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
            zip.write(("Built-On: " + day).getBytes(UTF_8));
            ZipEntry entry = new ZipEntry("game/Hero.class");
            entry.setTime(1_700_000_000_000L + day * 86_400_000L);
            zip.putNextEntry(entry);
            zip.write(code.getBytes(UTF_8));
        }
        return jar;
    }
}
