package dev.seamline.server.base.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A properties file that may also have quotes, and comments after values. {@link java.util.Properties} would not do:
 * it drops repeated keys and stray backslashes without a word, and knows no line numbers.
 */
public final class ConfigFile {
    /** A key and its value, without escapes and comment but with its quotes. */
    public record Entry(int line, String key, String value) {}

    private static final Pattern KEY = Pattern.compile("([^=:\\h]*+)\\h*+[=:]?");
    private static final String IN_QUOTES = "(?:\"[^\"]*+\"|'[^']*+')";
    private static final Pattern QUOTED =
            Pattern.compile("(?s)\\h*+(" + IN_QUOTES + "(?:\\h*+,\\h*+" + IN_QUOTES + ")*+)\\h*+(?:#.*)?");

    private static final Pattern UNQUOTED_PIECE = Pattern.compile(
            "(?s)\\\\u(?<code>\\p{XDigit}{4})|\\\\(?<escaped>[tnrf\\\\:=#! ,\"'])|(?<comment>\\h#.*)|(?<continues>\\\\\\z)|.");

    private final String file;
    private final Set<String> keys;
    private final List<String> lines;
    private int lineNumber;

    private ConfigFile(String file, Set<String> keys) {
        this.file = file;
        this.keys = keys;
        lines = SettingFiles.text("--config", file).lines().toList();
    }

    /**
     * The file's entries in their order.
     *
     * @param keys the known ones, by which a line that was not meant to continue another is recognised
     * @throws SettingException for a line that could be misread
     */
    public static List<Entry> read(String file, Set<String> keys) {
        return new ConfigFile(file, keys).entries();
    }

    private List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        while (lineNumber < lines.size()) {
            String line = lines.get(lineNumber++).replaceFirst("^\\h+", "");
            Matcher key = KEY.matcher(line);
            if (!line.isBlank() && !line.startsWith("#") && !line.startsWith("!") && key.lookingAt()) {
                int first = lineNumber;
                String rest = line.substring(key.end());
                entries.add(new Entry(
                        first, key.group(1), rest.matches("(?s)\\h*+[\"'].*") ? quoted(rest) : unquoted(rest)));
            }
        }
        return entries;
    }

    private String quoted(String text) {
        Matcher quoted = QUOTED.matcher(text);
        if (!quoted.matches()) {
            throw wrong("has a quote that is not closed, or text after it, so put the whole value in one pair of"
                    + " quotes, of a kind that it does not hold.");
        }
        return quoted.group(1);
    }

    private String unquoted(String text) {
        StringBuilder value = new StringBuilder();
        // At the start of a value, only a '#' that stands alone begins a comment.
        Matcher piece = UNQUOTED_PIECE.matcher(text.replaceFirst("^\\h++(?!#(\\h|$))", ""));
        while (piece.find()) {
            if (piece.group("code") != null) {
                value.append((char) Integer.parseInt(piece.group("code"), 16));
            } else if (piece.group("escaped") != null) {
                String escaped = piece.group("escaped");
                int control = "tnrf".indexOf(escaped);
                value.append(control < 0 ? escaped.charAt(0) : "\t\n\r\f".charAt(control));
            } else if (piece.group("comment") != null) {
                requireComment(value.toString(), piece.group());
            } else if (piece.group("continues") != null) {
                piece.reset(continuation(value));
            } else if (piece.group().equals("\\")) {
                throw wrong(
                        "has a backslash that escapes nothing, so put the value in quotes, or double each backslash.");
            } else {
                value.append(piece.group());
            }
        }
        return SettingText.stripped(value.toString());
    }

    private void requireComment(String value, String comment) {
        if (!comment.matches("(?s)\\h#+(\\h.*)?")) {
            throw wrong(
                    "has a # that may or may not start a comment, so put a space after it, or the value in quotes.");
        }
        if (SettingText.namesFile(SettingText.stripped(value + comment))) {
            throw wrong("names a file that exists, if its comment is part of the name, so put the value that you mean"
                    + " in quotes.");
        }
    }

    private String continuation(CharSequence value) {
        String next = lineNumber < lines.size() ? lines.get(lineNumber).replaceFirst("^\\h+", "") : "";
        Matcher key = KEY.matcher(next);
        boolean betweenEntries = value.isEmpty() || ", \t".indexOf(value.charAt(value.length() - 1)) >= 0;
        boolean standsAlone =
                next.isEmpty() || next.startsWith("#") || (key.lookingAt() && keys.contains(key.group(1)));
        if (standsAlone && !betweenEntries) {
            throw wrong("ends in a backslash, which would join the next line to it, so put the value in quotes.");
        }
        lineNumber++;
        return next.startsWith("#") ? ' ' + next : next;
    }

    private SettingException wrong(String causeAndCure) {
        return new SettingException(file + ", line " + lineNumber + ", " + causeAndCure);
    }
}
