package dev.seamline.commands.terminal;

import dev.seamline.core.feature.audit.AuditReport;
import dev.seamline.protocol.Json;
import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command's standard output, and the {@code --json} option that makes its last line one JSON object. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Output {
    private static final Pattern NOT_ASCII = Pattern.compile("[^ -~]");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(names = "--json", description = "Ends the output with the figures as one JSON object.")
    boolean json;

    private @Nullable Progress progress;

    /** Any text may hold a player's, so whatever could steer a terminal, or fake a line, is spelt out. */
    public void line(String text) {
        PrintWriter out = writer();
        synchronized (out) {
            if (progress != null) {
                progress.erase();
            }
            out.println(plain(text));
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    public void line(String format, Object... values) {
        line(String.format(Locale.ROOT, format, values));
    }

    /** Shows that work goes on, until it is closed. With a total above 0 it has a bar. */
    public Progress progress(String label, long total) {
        progress = new Progress(writer(), label, total);
        return progress;
    }

    /** Does work whose length is not known, and shows that it goes on. */
    public <T> T during(String label, Supplier<T> work) {
        Progress shown = progress(label, 0);
        try (shown) {
            return work.get();
        }
    }

    /** The shell command that runs this program again, with other arguments. */
    public String commandLine(String arguments) {
        CommandSpec root = command.root();
        return Launch.of(root.commandLine().getParseResult().originalArgs()).orElse(root.name()) + ' ' + arguments;
    }

    /** Refuses a flag's value as wrong usage. */
    public void requireWithin(String flag, long value, long least, long most) {
        require(value >= least && value <= most, flag + " is " + value + ", so make it " + least + " to " + most + ".");
    }

    /** Ends the command as wrong usage, with this sentence, unless the condition holds. */
    public void require(boolean condition, String sentence) {
        if (!condition) {
            throw new ParameterException(command.commandLine(), sentence);
        }
    }

    /** Ends the output. The record's components, or the members of a map or a tree, are the JSON's fields. */
    public void figures(Object figures) {
        if (json) {
            json(figures);
        }
    }

    /** One line of JSON in ASCII, which is the same on any terminal and in any locale. */
    public void json(Object value) {
        line(escape(NOT_ASCII, Json.LENIENT.writeValueAsString(value)));
    }

    /** The text with whatever could steer a terminal, or fake a line, spelt out. */
    static String plain(String text) {
        return escape(UNPRINTABLE, text);
    }

    private static String escape(Pattern what, String text) {
        return what.matcher(text)
                .replaceAll(found -> found.group()
                        .chars()
                        .mapToObj(unit -> "\\\\u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(Collectors.joining()));
    }

    /** Lists the first few of the violations that a check found, given the count of all. Returns the exit status. */
    public int verdict(List<String> found, long violations) {
        List<String> listed = found.subList(0, Math.min(found.size(), AuditReport.MAX_LISTED));
        listed.forEach(violation -> line("Violation: " + violation));
        if (violations > listed.size()) {
            line("... and " + (violations - listed.size()) + " more.");
        }
        if (violations == 0) {
            line("No violations.");
        }
        return violations == 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }

    private PrintWriter writer() {
        return command.commandLine().getOut();
    }
}
