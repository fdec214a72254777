package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A program that was written for the last release still compiles, or the changelog says what to do. */
public class ReleasedApiTest {
    private static final Path ROOT = Path.of("..");
    private static final String GONE = "api.Wallet: void burn()";
    private static final String ALLOWED = "# A comment.\n\nUpgrade step: `burn` is gone\n" + GONE + '\n';

    @Test
    void everyBreakOfTheReleasedApiHasItsUpgradeStep() throws Exception {
        Set<String> breaks =
                ApiComparison.breaks(Files.readAllLines(ROOT.resolve("config/api/released.txt")), ApiListing.of(ROOT));

        assertThat(ApiComparison.faults(
                        breaks,
                        Files.readString(ROOT.resolve("config/api/allowed-breaks.txt")),
                        Files.readString(ROOT.resolve("CHANGELOG.md"))))
                .isEmpty();
    }

    @Test
    void eachKindOfBreakIsFoundAndNoAdditionIsOne() {
        assertThat(ApiComparison.breaks(linesOf(Before.class), linesOf(After.class)))
                .containsExactlyInAnyOrder(
                        "X.Color: static X.Color GREEN",
                        "X.Hidden is a class",
                        "X.Hidden: new()",
                        "X.Own: <M1> List<M1> tightened()",
                        "X.Point: new(int)",
                        "X.Shop can be extended",
                        "X.Shop extends AutoCloseable",
                        "X.Shop: List<String> names()",
                        "X.Shop: static void open()",
                        "X.Shop: void save()",
                        "must implement X.Listener: void added()",
                        "must implement X.Listener: void optional()");
    }

    @Test
    void aBreakNeedsAnAllowanceAndAnUnreleasedUpgradeStep() {
        String step = "### Upgrade steps\n\n- `burn` is\n  gone: call `spend`.\n";

        assertThat(ApiComparison.faults(Set.of(GONE), ALLOWED, "## Unreleased\n\n" + step))
                .isEmpty();
        assertThat(ApiComparison.faults(Set.of(GONE), "", "## Unreleased\n\n" + step))
                .containsExactly("Undo this break, or list it in allowed-breaks.txt: " + GONE);
        assertThat(ApiComparison.faults(Set.of(), ALLOWED, "## Unreleased\n\n" + step))
                .containsExactly("This is no break, so take it out of allowed-breaks.txt: " + GONE);
        assertThat(ApiComparison.faults(Set.of(GONE), GONE, "## Unreleased\n\n" + step))
                .hasSize(1);
        for (String changelog : List.of(
                "## Unreleased\n\n## 0.1.0\n\n" + step,
                "## Unreleased\n\n### Upgrade steps\n\n### Fixed\n\n- `burn` is gone.\n")) {
            assertThat(ApiComparison.faults(Set.of(GONE), ALLOWED, changelog))
                    .singleElement()
                    .asString()
                    .startsWith("CHANGELOG.md has no unreleased upgrade step with the words '`burn` is gone'");
        }
    }

    private static List<String> linesOf(Class<?> version) {
        String name = "cli.ReleasedApiTest." + version.getSimpleName();
        return Signatures.of(version, Set.of(name + ".Own")).stream()
                .map(line -> line.replace(name, "X"))
                .toList();
    }

    public interface Before {
        enum Color {
            RED,
            GREEN
        }

        record Point(int x) {}

        final class Hidden {}

        interface Own<S> {
            S state();

            <T extends Record> List<T> loosened();

            <T> List<T> tightened();
        }

        interface Listener {
            void required();

            default void optional() {}
        }

        class Shop implements AutoCloseable {
            public static void open() {}

            public List<String> names() {
                return List.of();
            }

            public void save() {}

            @Override
            public void close() {}
        }
    }

    public interface After {
        enum Color {
            BLUE,
            RED
        }

        record Point(int x, int y) {}

        interface Own<R> {
            R state();

            <T> List<T> loosened();

            <T extends Record> List<T> tightened();

            void added();
        }

        interface Listener {
            default void required() {}

            void optional();

            void added();

            default void addedWithABody() {}
        }

        interface Fresh {
            void added();
        }

        final class Shop {
            public void open() {}

            public List<Integer> names() {
                return List.of();
            }

            public void save() throws IOException {}

            public void close() {}
        }
    }
}
