package dev.seamline.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.config.Limit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the manual true to the code. */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern JAVA = Pattern.compile("(?s)```java\\R(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");
    private static final Pattern CLASS_NAME = Pattern.compile("`([A-Z][a-z]\\w*)`");
    private static final Pattern DECLARATION =
            Pattern.compile("(?m)^ *(?:[a-z-]+ )*(?:class|interface|enum|record) (\\w+)");

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs)
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    /** The tutorial's examples are edits to a new game, which the test of the packages makes and builds. */
    static List<Path> pagesThatQuoteSources() throws IOException {
        return pages().stream().filter(page -> !page.endsWith("tutorial.md")).toList();
    }

    @ParameterizedTest
    @MethodSource("pagesThatQuoteSources")
    void everyJavaExampleIsCodeThatTheBuildCompiles(Path page) throws IOException {
        String compiled = squeezed(sources(".*src.*\\.java"));

        assertThat(JAVA.matcher(Files.readString(page)).results().map(block -> block.group(1)))
                .allMatch(example -> compiled.contains(squeezed(example)));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFile(Path page) throws IOException {
        assertThat(LINK.matcher(Files.readString(page)).results())
                .allSatisfy(
                        link -> assertThat(page.resolveSibling(link.group(1))).exists());
    }

    @ParameterizedTest
    @EnumSource
    void everyLimitIsListedWithItsDefault(Limit limit) throws IOException {
        assertThat(Files.readString(ROOT.resolve("docs/limits.md")))
                .contains(String.format(Locale.ROOT, "| `%s` | %,d |", limit, limit.byDefault()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"architecture.md", "walkthrough.md"})
    void everyClassThatThePageNamesExists(String page) throws IOException {
        List<String> declared = firstGroups(DECLARATION, sources(".*src.main.*\\.java"));
        List<String> named = firstGroups(CLASS_NAME, Files.readString(ROOT.resolve("docs/" + page)));

        assertThat(named).isNotEmpty();
        assertThat(named).filteredOn(name -> !declared.contains(name)).isEmpty();
    }

    private static List<String> firstGroups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(found -> found.group(1)).toList();
    }

    private static String sources(String pathPattern) throws IOException {
        StringBuilder sources = new StringBuilder();
        try (Stream<Path> files =
                Files.find(ROOT, 16, (path, about) -> path.toString().matches(pathPattern))) {
            for (Path file : files.toList()) {
                sources.append(Files.readString(file));
            }
        }
        return sources.toString();
    }

    private static String squeezed(String code) {
        return code.replaceAll("\\s+", "");
    }
}
