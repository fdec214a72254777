package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SimTest {
    @Test
    void theSameSeedsGiveTheSameTraceInAnotherJvm() throws Exception {
        String here = traceOf(Run.of("sim", "--seeds", "20", "--first-seed", "1000", "--json")
                .succeeded()
                .out());

        // Other identity hashes, another locale and one thread, to shake out whatever depends on them.
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:hashCode=3",
                        "-Duser.language=tr",
                        "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "sim",
                        "--seeds=20",
                        "--first-seed=1000",
                        "--json")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();

        assertThat(traceOf(new String(other.getInputStream().readAllBytes(), StandardCharsets.UTF_8)))
                .isEqualTo(here);
        assertThat(other.waitFor()).isZero();
        assertThat(traceOf(Run.of("sim", "--seeds", "1", "--json").out())).isNotEqualTo(here);
    }

    @Test
    void aFailureTellsItsStoryAndTheCommandThatReplaysIt() {
        Run found = Run.of("sim", "--seeds", "8", "--plant", "receipts-left-behind", "--json");
        assertThat(found.status()).isEqualTo(1);
        assertThat(found.figure("failed")).isPositive();
        String story = found.out().substring(0, found.out().indexOf("Replay: "));
        assertThat(story)
                .contains("P1 (one answer per action) is broken for player/", "HANDOFF_CUT_OVER", "stores version");

        String replay =
                found.out().substring(story.length()).lines().findFirst().orElseThrow();
        Run again = Run.of(replay.replace("Replay: seamline ", "").split(" "));

        assertThat(again.status()).isEqualTo(1);
        assertThat(again.out()).startsWith(story);
    }

    @Test
    void plantsAreListedAndAnUnknownOneIsWrongUsage() {
        assertThat(Run.of("sim", "--list-plants", "--json").succeeded().out()).contains("{\"plants\":[\"no-fence\",");

        Run wrong = Run.of("sim", "--plant", "weeds");

        assertThat(wrong.status()).isEqualTo(2);
        assertThat(wrong.err()).contains("No bug is named weeds. Choose one of no-fence");
    }

    private static String traceOf(String out) {
        return Json.LENIENT
                .readTree(out.substring(out.lastIndexOf("{\"seeds\"")))
                .required("traceHash")
                .asString();
    }
}
