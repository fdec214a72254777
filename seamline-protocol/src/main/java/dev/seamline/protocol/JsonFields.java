package dev.seamline.protocol;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** Compares JSON objects field by field. Of two texts that patches have made, it reads only the fields that differ. */
@ApiStatus.Internal
public final class JsonFields {
    /** Where a field's value is in its object's text. */
    record Span(int from, int length) {}

    private JsonFields() {}

    /** The sorted names of the fields that are written differently, or are in one text only. An empty text has none. */
    public static Set<String> changed(CharSequence earlier, CharSequence later) {
        PieceTable before = PieceTable.of(earlier);
        PieceTable after = PieceTable.of(later);
        Map<String, Span> differing = new HashMap<>(fields(before, before, Map.of()));
        fields(after, before, differing).forEach((name, is) -> {
            Span was = differing.put(name, is);
            if (was != null && was.length == is.length && after.regionMatches(is.from, before, was.from, is.length)) {
                differing.remove(name);
            }
        });
        Set<String> names = new TreeSet<>();
        differing.keySet().forEach(name -> names.add(Json.LENIENT.readValue(name, String.class)));
        return names;
    }

    /** The JSON of one field of a text, if it has that. What it shares with an earlier text is not read again. */
    static @Nullable String valueOf(String name, CharSequence text, CharSequence earlier) {
        PieceTable table = PieceTable.of(text);
        PieceTable before = PieceTable.of(earlier);
        Map<String, Span> known = before.fields;
        Span span = fields(table, before, known == null ? Map.of() : known).get(Json.write(name));
        return span == null
                ? null
                : table.subSequence(span.from, span.from + span.length).toString();
    }

    /** By their names as JSON. A value that is as in the other text, with the mark that ends it, is passed over unread. */
    private static Map<String, Span> fields(PieceTable text, PieceTable other, Map<String, Span> otherFields) {
        Map<String, Span> fields = text.fields;
        if (fields == null) {
            fields = new HashMap<>();
            int at = 1;
            for (int colon = nextMark(text, at); colon < text.length() - 1; colon = nextMark(text, at)) {
                String name = text.subSequence(at, colon).toString().strip();
                int from = colon + 1;
                Span was = otherFields.get(name);
                int end = was != null && text.regionMatches(from, other, was.from, was.length + 1)
                        ? from + was.length
                        : nextMark(text, from);
                fields.put(name, new Span(from, end - from));
                at = end + 1;
            }
            text.fields = fields;
        }
        return fields;
    }

    /** The place of the outer object's next colon, comma or closing brace, or the text's end. */
    static int nextMark(CharSequence text, int from) {
        int depth = 0;
        boolean quoted = false;
        for (int at = from; at < text.length(); at++) {
            char mark = text.charAt(at);
            if (mark == '\\') {
                at++;
            } else if (mark == '"') {
                quoted = !quoted;
            } else if (!quoted) {
                if (depth == 0 && (mark == ':' || mark == ',' || mark == '}')) {
                    return at;
                }
                depth += mark == '{' || mark == '[' ? 1 : mark == '}' || mark == ']' ? -1 : 0;
            }
        }
        return text.length();
    }
}
