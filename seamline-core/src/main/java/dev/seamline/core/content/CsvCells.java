package dev.seamline.core.content;

import dev.seamline.api.spec.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Turns the text of a cell into the JSON of its field.
 *
 * @param pointIsDecimal true if commas part the cells. A spreadsheet that parts them otherwise may write a thousand as 1.000
 */
record CsvCells(boolean pointIsDecimal) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern WHOLE = Pattern.compile("([+-]?\\d{1,100})([.,]00?)?");
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(\\d{1,100}([.,]\\d{0,100})?|[.,]\\d{1,100})([eE][+-]?\\d{1,3})?");
    private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    /** Throws an {@link IllegalArgumentException} that says what to write instead. */
    JsonNode read(Shape shape, String text) {
        if (shape instanceof Shape.Container container) {
            if (container.kind() == Shape.Container.Kind.OPTIONAL) {
                return read(container.content(), text);
            } else if (text.isEmpty()) {
                return container.isArray() ? NODES.arrayNode() : NODES.objectNode();
            } else if (container.isArray() && !text.startsWith("[")) {
                return list(container.content(), text);
            }
        } else if (shape == Shape.Scalar.GOODS) {
            return text.isEmpty() ? NODES.objectNode() : ContentJson.MAPPER.readTree(text);
        } else if (text.isEmpty()) {
            throw new IllegalArgumentException("It is empty. Fill it in, or make the record's field an Optional.");
        } else if (shape instanceof Shape.Scalar scalar) {
            return scalar(scalar, text);
        } else if (shape instanceof Shape.Constants constants) {
            return NODES.stringNode(meant(text, constants.constants()));
        }
        return text.startsWith("{") || text.startsWith("[")
                ? ContentJson.MAPPER.readTree(text)
                : NODES.stringNode(text);
    }

    /** The one name that differs from the text only in case and spacing, or else the text. */
    static String meant(String text, List<String> names) {
        if (names.contains(text)) {
            return text;
        }
        String wanted = plain(text);
        List<String> alike =
                names.stream().filter(name -> plain(name).equals(wanted)).toList();
        return alike.size() == 1 ? alike.get(0) : text;
    }

    /** Without the spaces at its ends, of which a spreadsheet shows none: those that do not break too. */
    static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char each) {
        return Character.isWhitespace(each) || Character.isSpaceChar(each);
    }

    private static String plain(String name) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char each = name.charAt(i);
            if (each != '_' && each != '-' && !isSpace(each)) {
                kept.append(each);
            }
        }
        return kept.toString().toLowerCase(Locale.ROOT);
    }

    private JsonNode list(Shape element, String text) {
        ArrayNode list = NODES.arrayNode();
        for (String part : text.split("\\|", -1)) {
            if (trimmed(part).isEmpty()) {
                throw new IllegalArgumentException(Problems.quoted(text) + " has an empty element. Remove a |.");
            }
            list.add(read(element, trimmed(part)));
        }
        return list;
    }

    private JsonNode scalar(Shape.Scalar scalar, String text) {
        if (scalar.wholeBits() > 0) {
            return whole(scalar, text);
        } else if (scalar.isFraction() || scalar.type() == BigDecimal.class) {
            return decimal(text);
        } else if (scalar.unboxed() != Shape.Scalar.BOOLEAN) {
            return NODES.stringNode(text);
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> NODES.booleanNode(true);
            case "false", "no", "0" -> NODES.booleanNode(false);
            default -> throw new IllegalArgumentException(Problems.quoted(text) + " must be true or false.");
        };
    }

    private static JsonNode whole(Shape.Scalar scalar, String text) {
        Matcher digits = WHOLE.matcher(text);
        if (!digits.matches()) {
            throw new IllegalArgumentException(Problems.quoted(text)
                    + " must be a whole number in plain digits, with no unit, exponent or thousands separator.");
        }
        BigInteger number = new BigInteger(digits.group(1));
        if (number.bitLength() >= scalar.wholeBits()) {
            throw new IllegalArgumentException(Problems.quoted(text) + " is out of the range of " + scalar + ".");
        }
        return number.bitLength() < Long.SIZE ? NODES.numberNode(number.longValue()) : NODES.numberNode(number);
    }

    private JsonNode decimal(String text) {
        if (!DECIMAL.matcher(text).matches()) {
            throw new IllegalArgumentException(Problems.quoted(text)
                    + " must be a number such as 0.25, with no unit, percent sign or thousands separator.");
        }
        if (THOUSANDS.matcher(text).matches() && !(pointIsDecimal && text.contains("."))) {
            throw new IllegalArgumentException(Problems.quoted(text) + " could be thousands or a fraction. Write "
                    + text.replaceAll("[.,]", "") + " or " + text + "0.");
        }
        return NODES.numberNode(new BigDecimal(text.replace(',', '.')));
    }
}
