package dev.seamline.cli.scaffold;

import dev.seamline.commands.terminal.WrongUsageException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a new game is called.
 *
 * @param title for people; it needs no escaping in HTML or Markdown
 * @param id for the store, Maven and the jar's file name
 */
record GameName(String title, String id) {
    private static final int MAX_LENGTH = 40;
    private static final Pattern TITLE = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._-]*");

    static GameName of(String title) {
        if (!TITLE.matcher(title).matches() || title.length() > MAX_LENGTH) {
            throw new WrongUsageException("A game cannot be called '" + title + "'. Use up to " + MAX_LENGTH
                    + " letters, digits, spaces, dots, dashes and underscores, starting with a letter or digit.");
        }
        String id = Normalizer.normalize(title, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        return new GameName(title, id.isEmpty() ? "game" : id);
    }
}
