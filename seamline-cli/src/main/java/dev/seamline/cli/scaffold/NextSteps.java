package dev.seamline.cli.scaffold;

import dev.seamline.commands.terminal.Launch;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The commands that get a new game running, spelt for this system's shell. */
final class NextSteps {
    private static final boolean WINDOWS = File.separatorChar == '\\';
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\p{L}\\p{N}_./-]+");
    private static final String INSTALL = " -q install -Dquick -DskipTests";

    private NextSteps() {}

    /** Puts Seamline's libraries in the local Maven repository. The launchers say where they came from. */
    static String install() {
        String distribution = System.getProperty("seamline.home");
        if (distribution != null) {
            String repository = quoted(Path.of(distribution, "repository"));
            return WINDOWS
                    ? "xcopy /e /i /q /y " + repository + " \"%USERPROFILE%\\.m2\\repository\""
                    : "mkdir -p ~/.m2 && cp -R " + repository + " ~/.m2/";
        }
        String checkout = System.getProperty("seamline.checkout");
        return checkout == null
                ? script("mvnw") + INSTALL
                : quoted(Path.of(checkout, "mvnw")) + " -f " + quoted(Path.of(checkout, "pom.xml")) + INSTALL;
    }

    static List<String> play(Path folder) {
        return List.of("cd " + quoted(folder), script("run"));
    }

    static String script(String name) {
        return WINDOWS ? name : "./" + name;
    }

    private static String quoted(Path path) {
        String text = path.toString();
        return NEEDS_NO_QUOTES.matcher(text).matches() ? text : Launch.inQuotes(text);
    }
}
