package dev.seamline.server.base.config;

import java.io.File;
import java.util.regex.Pattern;

/** Takes off what surrounds a value: shells, editors and secret stores leave spaces, line breaks and quotes there. */
public final class SettingText {
    private static final String BLANK = "[\\h\\v\\uFEFF\\u200B]";
    private static final Pattern BLANK_ENDS = Pattern.compile("^" + BLANK + "++|(?<!" + BLANK + ")" + BLANK + "++\\z");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"|'[^']*'");
    private static final Pattern STRAY_QUOTE = Pattern.compile("^(\\[\\h*)?[\"'“”„‘’]");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

    private SettingText() {}

    public static String stripped(String text) {
        return BLANK_ENDS.matcher(text).replaceAll("");
    }

    public static boolean isQuoted(String text) {
        return QUOTED.matcher(text).matches();
    }

    /** Without the blanks around it, and then without one pair of quotes. */
    public static String unquoted(String text) {
        String value = stripped(text);
        return isQuoted(value) ? value.substring(1, value.length() - 1) : value;
    }

    /** The same for a value or a whole flag, unless that would turn it from a file that exists to another. */
    public static String trimmed(String text) {
        requireDecoded(text);
        String value = unquoted(text);
        if (!value.equals(text) && namesFile(text)) {
            throw new SettingException("It names a file that has a space, a line break or quotes around its name,"
                    + " so rename that file, with a store's -wal file, and mend the setting.");
        }
        return value;
    }

    /** One value, or one entry of a list. */
    public static String entry(String text) {
        String value = trimmed(text);
        if (!isQuoted(stripped(text)) && STRAY_QUOTE.matcher(value).find()) {
            throw new SettingException(
                    "It has a stray quote or bracket, so put it in one pair of plain quotes, or in none.");
        }
        if (CONTROL.matcher(value).find()) {
            throw new SettingException("It holds a line break or another control character, so take that out."
                    + " In a file a backslash makes one, unless the value is in quotes.");
        }
        return value;
    }

    /** The JVM decodes flags and variables by the locale, and in a container that is often ASCII. */
    public static void requireDecoded(String text) {
        if (text.contains("\uFFFD")) {
            throw new SettingException("It has a character that the locale cannot decode, so set LC_ALL=C.UTF-8.");
        }
    }

    static boolean namesFile(String text) {
        return new File(text.replaceFirst("^(--[\\w.-]+=)?(jdbc:sqlite:)?", "")).isFile();
    }
}
