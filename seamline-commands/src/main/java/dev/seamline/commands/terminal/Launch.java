package dev.seamline.commands.terminal;

import java.io.File;
import java.util.List;
import java.util.Optional;
import org.jetbrains.annotations.ApiStatus;

/** Finds out how this program was started, so that it can print a command that works. */
@ApiStatus.Internal
public final class Launch {
    /** A launcher script sets it to its own name. */
    private static final String COMMAND_PROPERTY = "seamline.command";

    private Launch() {}

    /** What came before these arguments. It is empty inside another program, such as a build tool. */
    static Optional<String> of(List<String> arguments) {
        String started = System.getProperty("sun.java.command", "");
        String ending = ' ' + String.join(" ", arguments);
        if (!started.endsWith(ending)) {
            return Optional.empty();
        }
        String classPath = System.getProperty("java.class.path");
        boolean isJar = started.startsWith(classPath + ' ');
        String program = isJar ? classPath : started.substring(0, started.indexOf(' '));
        String outerArguments =
                started.substring(program.length(), Math.max(program.length(), started.length() - ending.length()));
        String script = System.getProperty(COMMAND_PROPERTY);
        if (script != null) {
            return Optional.of(quoted(script) + outerArguments);
        }
        // The launcher of a source file names itself, and then the file.
        String mainClass = program.startsWith("jdk.compiler/") ? "" : ' ' + quoted(program);
        return Optional.of((isJar ? "java -jar " + quoted(classPath) : "java -cp " + quoted(classPath) + mainClass)
                + outerArguments);
    }

    private static String quoted(String word) {
        return word.matches("[\\w./:@+-]+") ? word : inQuotes(word);
    }

    /** Any text as one word of this system's shell. */
    public static String inQuotes(String word) {
        return File.separatorChar == '/' ? "'" + word.replace("'", "'\\''") + "'" : '"' + word + '"';
    }
}
