package dev.seamline.core.content;

import dev.seamline.api.spec.Variants;
import dev.seamline.core.config.Spelling;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.InvalidNullException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Puts what Jackson found into a designer's words. */
final class JsonMistake {
    private static final Set<Class<?>> WHOLE = Set.of(int.class, long.class, short.class, Integer.class, Long.class);

    /** The parser's messages end in advice on its own settings, which is of no use to a designer. */
    private static final Pattern ADVICE =
            Pattern.compile("(?s)(: enable |\\?? \\((start marker|for \\w+ starting|not recognized)).*");

    private JsonMistake() {}

    /** The way to the field, as in {@code drops[2].item}, or nothing for the whole. */
    static String path(JacksonException mistake) {
        String path = mistake.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining());
        return path.startsWith(".") ? path.substring(1) : path;
    }

    static int line(JacksonException mistake, String json) {
        TokenStreamLocation at = mistake.getLocation();
        if (at != null && at.getLineNr() > 0) {
            return at.getLineNr();
        }
        // Jackson sets a record's unknown fields aside until its end, and has lost their place by then.
        JsonPointer wanted = JsonPointer.empty();
        for (JacksonException.Reference step : mistake.getPath()) {
            wanted = step.getPropertyName() == null
                    ? wanted.appendIndex(Math.max(0, step.getIndex()))
                    : wanted.appendProperty(step.getPropertyName());
        }
        try (JsonParser parser = ContentJson.MAPPER.createParser(json)) {
            while (parser.nextToken() != null) {
                if (parser.streamReadContext().pathAsPointer().equals(wanted)) {
                    return parser.currentTokenLocation().getLineNr();
                }
            }
        } catch (JacksonException e) {
            // A later mistake, which is reported once this one is mended.
        }
        return 0;
    }

    static String problem(JacksonException mistake) {
        String said = String.valueOf(mistake.getOriginalMessage());
        if (mistake instanceof UnrecognizedPropertyException unknown) {
            return noSuch(
                    "field",
                    unknown.getPropertyName(),
                    unknown.getKnownPropertyIds().stream()
                            .map(String::valueOf)
                            .sorted()
                            .toList());
        } else if (said.startsWith("Missing required creator property")) {
            return "It is missing. Add it, or make the record's field an Optional.";
        } else if (said.startsWith("Duplicate")) {
            return said.replaceFirst("^Duplicate [A-Za-z ]+", "The key ") + " is there twice. Keep one.";
        } else if (mistake instanceof InvalidNullException) {
            return "It is null. Give it a value, or make the record's field an Optional.";
        } else if (mistake instanceof InputCoercionException) {
            return said + ".";
        } else if (mistake instanceof StreamReadException) {
            return "It is not valid JSON: " + ADVICE.matcher(said).replaceFirst("") + ".";
        } else if (mistake instanceof MismatchedInputException wrong && wrong.getTargetType() != null) {
            return wrongValue(wrong, said);
        }
        return mistake.getCause() == null ? said : Problems.saidBy(mistake.getCause());
    }

    static String noSuch(String what, String name, List<String> known) {
        return "There is no " + what + " " + Problems.quoted(name) + ". "
                + Spelling.nearest(name, known)
                        .map(meant -> "Did you mean " + meant + "?")
                        .orElseGet(() -> "Use one of: " + String.join(", ", known) + ".");
    }

    private static String wrongValue(MismatchedInputException wrong, String said) {
        Class<?> type = wrong.getTargetType();
        if (said.startsWith("It must") || type == BigDecimal.class || Variants.areDiscriminated(type)) {
            return said;
        } else if (said.startsWith("Trailing token")) {
            return "More follows the end of the JSON. Remove it.";
        } else if (type.isEnum() && wrong instanceof InvalidFormatException format) {
            return noSuch(
                    type.getSimpleName(),
                    String.valueOf(format.getValue()),
                    Arrays.stream(type.getEnumConstants())
                            .map(constant -> ((Enum<?>) constant).name())
                            .toList());
        }
        return "It must be " + expected(type) + ".";
    }

    private static String expected(Class<?> type) {
        if (WHOLE.contains(type)) {
            return "a whole number, without quotes or a point";
        } else if (type == boolean.class || type == Boolean.class) {
            return "true or false, without quotes";
        } else if (type == String.class) {
            return "text in quotes";
        } else if (type == Duration.class) {
            return "a duration such as PT1.5S or PT2H30M";
        } else if (type == LocalDate.class) {
            return "a date such as 2030-12-31";
        } else if (type == Instant.class) {
            return "a time such as 2030-12-31T18:00:00Z";
        } else if (Collection.class.isAssignableFrom(type)) {
            return "a list in [ ]";
        }
        return type.isRecord() || Map.class.isAssignableFrom(type) ? "an object in { }" : "a " + type.getSimpleName();
    }
}
