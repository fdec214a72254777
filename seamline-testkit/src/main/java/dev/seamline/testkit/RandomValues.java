package dev.seamline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.client.bot.Controls;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes up the JSON of any record that a game may define. Most values are plausible, and a few are awkward. */
final class RandomValues {
    private static final int MAX_DEPTH = 5;
    private static final int MAX_ELEMENTS = 3;
    private static final int MAX_HEARD = 16;
    private static final int MAX_HEARD_CHARS = 200;
    private static final int AWKWARD_ONE_IN = 10;
    private static final double NEARBY = 10;
    private static final List<Integer> AWKWARD_NUMBERS = List.of(-1, 0, 100);
    private static final List<String> WORDS = List.of("a", "b", "Ada", "", "<b>'Zo\u00eb'</b>\n");
    private static final Pattern ENTITY_ID = Pattern.compile("[\\w$.-]+/\\S+");
    private static final LocalDate FIRST_DAY = LocalDate.of(2030, 1, 1);

    /** The latest texts in events and results. */
    private final Deque<String> heard = new ArrayDeque<>();

    /** Those of the record that is being made. */
    private Map<Class<?>, String> idKinds = Map.of();

    void hear(String json) {
        hear(Json.LENIENT.readTree(json));
    }

    private void hear(JsonNode node) {
        if (node.isString() && node.asString().length() <= MAX_HEARD_CHARS) {
            heard.remove(node.asString());
            heard.add(node.asString());
            if (heard.size() > MAX_HEARD) {
                heard.remove();
            }
        }
        node.forEach(this::hear);
    }

    String jsonOf(RecordSpec record, Controls me) {
        idKinds = record.idKinds();
        return Json.LENIENT.writeValueAsString(valueOf(record.shape(), me, 0));
    }

    private @Nullable Object valueOf(Shape shape, Controls me, int depth) {
        if (shape instanceof Shape.Container container) {
            return containerOf(container, me, depth);
        } else if (shape instanceof Shape.Constants choice) {
            return choice.constants().isEmpty() ? null : any(choice.constants(), me);
        } else if (shape == Shape.Scalar.ENTITY_ID) {
            return idFor("", me);
        } else if (shape instanceof Shape.TypedId id) {
            return idFor(idKinds.get(id.state()) + '/', me);
        } else if (shape instanceof SealedShape sealed) {
            return variantOf(sealed, me, depth);
        } else if (shape == Shape.Scalar.GOODS) {
            return goodsOf(me);
        } else if (shape instanceof Shape.Scalar scalar) {
            return scalarOf(scalar, me);
        }
        // Containers are empty long before this depth, so the record holds its own type.
        if (!(shape instanceof RecordShape record) || depth > 2 * MAX_DEPTH) {
            return null;
        } else if (record.type() == Position.class) {
            return positionNear(me);
        }
        return fieldsOf(record, me, depth);
    }

    /** Deep down it takes a variant that ends the value, if there is one. */
    private @Nullable Object variantOf(SealedShape sealed, Controls me, int depth) {
        List<String> names = sealed.variants().entrySet().stream()
                .filter(variant ->
                        depth < MAX_DEPTH || !variant.getValue().parts().contains(sealed))
                .map(Map.Entry::getKey)
                .toList();
        if (names.isEmpty()) {
            return null;
        }
        String name = any(names, me);
        Map<String, @Nullable Object> fields =
                fieldsOf(requireNonNull(sealed.variants().get(name)), me, depth);
        fields.put(SealedShape.DISCRIMINATOR, name);
        return fields;
    }

    private Map<String, @Nullable Object> fieldsOf(RecordShape record, Controls me, int depth) {
        Map<String, @Nullable Object> fields = new TreeMap<>();
        record.fields().forEach(field -> fields.put(field.name(), valueOf(field.shape(), me, depth + 1)));
        return fields;
    }

    private @Nullable Object containerOf(Shape.Container container, Controls me, int depth) {
        int size = depth >= MAX_DEPTH ? 0 : me.random().nextInt(MAX_ELEMENTS + 1);
        Supplier<@Nullable Object> element = () -> valueOf(container.content(), me, depth + 1);
        Shape key = container.key();
        if (container.isArray()) {
            return Stream.generate(element).limit(size).toList();
        } else if (key == null) {
            return size == 0 ? null : element.get();
        }
        Map<String, @Nullable Object> entries = new TreeMap<>();
        for (int i = 0; i < size; i++) {
            entries.put(String.valueOf(valueOf(key, me, depth + 1)), element.get());
        }
        return entries;
    }

    private Object scalarOf(Shape.Scalar scalar, Controls me) {
        RandomGenerator random = me.random();
        int whole = me.oneIn(AWKWARD_ONE_IN) ? any(AWKWARD_NUMBERS, me) : random.nextInt(1, 4);
        return switch (scalar.unboxed()) {
            case STRING, CHARS -> textFor(me);
            case BYTES -> textFor(me).getBytes(UTF_8);
            case BIG_DECIMAL -> BigDecimal.valueOf(whole).movePointLeft(random.nextInt(3));
            case BOOLEAN -> random.nextBoolean();
            case CHAR -> Character.toString('a' + random.nextInt(26));
            case FLOAT, DOUBLE -> me.oneIn(AWKWARD_ONE_IN) ? whole : random.nextInt(-100, 101) / 100.0;
            case UNIQUE_ID -> new UUID(0, whole);
            case DURATION -> Duration.ofSeconds(whole);
            case LOCAL_DATE -> FIRST_DAY.plusDays(whole);
            case INSTANT -> FIRST_DAY.plusDays(whole).atStartOfDay().toInstant(ZoneOffset.UTC);
            default -> whole;
        };
    }

    private String textFor(Controls me) {
        List<String> known = Stream.concat(
                        heard.stream(), me.status().balances().keySet().stream().sorted())
                .toList();
        return any(known.isEmpty() || me.random().nextBoolean() ? WORDS : known, me);
    }

    /** {@code prefix} is empty, or a kind and its slash. */
    private String idFor(String prefix, Controls me) {
        List<String> named = heard.stream()
                .filter(ENTITY_ID.asMatchPredicate())
                .filter(id -> id.startsWith(prefix))
                .toList();
        List<String> seen = Stream.concat(
                        Stream.of(me.id()), me.snapshot().others().stream().map(Body::id))
                .filter(id -> id.startsWith(prefix))
                .toList();
        if (seen.isEmpty()) {
            return named.isEmpty() ? prefix + "a" : any(named, me);
        }
        return any(named.isEmpty() || me.random().nextBoolean() ? seen : named, me);
    }

    private static Goods goodsOf(Controls me) {
        List<String> assets = me.status().balances().keySet().stream().sorted().toList();
        return assets.isEmpty() ? Goods.NONE : Goods.of(any(assets, me), 1);
    }

    private static Position positionNear(Controls me) {
        return me.snapshot()
                .self()
                .map(self -> Position.of(self.x(), self.y()).in(me.snapshot().space()))
                .orElse(Position.of(0, 0))
                .plus(me.random().nextDouble(-NEARBY, NEARBY), me.random().nextDouble(-NEARBY, NEARBY), 0);
    }

    private static <T> T any(List<T> choices, Controls me) {
        return choices.get(me.random().nextInt(choices.size()));
    }
}
