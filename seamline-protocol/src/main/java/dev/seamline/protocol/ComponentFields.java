package dev.seamline.protocol;

import java.util.Set;
import java.util.TreeSet;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * Components travel as the last fields of a state or a view, each under its record's name with a {@code #} before it. So
 * patches, statuses and snapshots carry them as they do any field.
 */
@ApiStatus.Internal
public final class ComponentFields {
    private static final String MARK = "#";
    private static final String QUOTED_MARK = '"' + MARK;

    private ComponentFields() {}

    /** The field of the component with this name. */
    public static String nameOf(String component) {
        return MARK + component;
    }

    /** A state without its components. */
    public static String stateIn(CharSequence text) {
        String json = text.toString();
        if (!json.contains(QUOTED_MARK)) {
            return json;
        }
        for (int at = 1; at < json.length(); at = JsonFields.nextMark(json, JsonFields.nextMark(json, at) + 1) + 1) {
            if (json.startsWith(QUOTED_MARK, at)) {
                return at == 1 ? "{}" : json.substring(0, at - 1) + '}';
            }
        }
        return json;
    }

    /** A view without the public components, or the empty text if there are only those. */
    public static String viewIn(String text) {
        return text.startsWith(QUOTED_MARK, 1) ? "" : stateIn(text);
    }

    /** One component's JSON, if the text has it. {@code earlier} is a text that it may share most of its parts with. */
    public static @Nullable String find(CharSequence text, CharSequence earlier, String component) {
        return JsonFields.valueOf(nameOf(component), text, earlier);
    }

    /** The names of the components among some fields. */
    public static Set<String> components(Set<String> fields) {
        Set<String> names = new TreeSet<>();
        fields.stream().filter(field -> field.startsWith(MARK)).forEach(field -> names.add(field.substring(1)));
        return names;
    }

    /** The other fields. */
    public static Set<String> others(Set<String> fields) {
        Set<String> names = new TreeSet<>(fields);
        names.removeIf(field -> field.startsWith(MARK));
        return names;
    }
}
