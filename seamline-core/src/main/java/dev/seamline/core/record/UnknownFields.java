package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.core.value.Components;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.ShapeMapper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/**
 * One copy of a stored record, and the fields in it that only a newer build has. It carries them into what a handler
 * makes of that copy, and never guesses to which record they belong. A record of the result stands for a stored one if:
 *
 * <ol>
 *   <li>it is that very object, wherever it went;
 *   <li>it was made from it: it has the very objects of all its texts and IDs;
 *   <li>it is equal to it, and to no other with different fields; or
 *   <li>it has its place, under the same field or key, and there is no text or ID that could tell them apart.
 * </ol>
 */
final class UnknownFields {
    private static final Set<Shape> IDENTIFYING =
            Set.of(Shape.Scalar.STRING, Shape.Scalar.ENTITY_ID, Shape.Scalar.UNIQUE_ID);

    /** A record within the stored copy or within the result. */
    private static final class Part {
        final RecordShape shape;
        final Record value;
        /** For a stored one, its unknown fields. For one of the result, its JSON. */
        final ObjectNode fields;
        /** The record that holds it. Null for an element of a list or a set, which has no lasting place. */
        final @Nullable Part holder;
        /** The field and the keys that lead to it from there. */
        final List<String> place;

        @Nullable
        Part origin;

        Part(RecordShape shape, Record value, ObjectNode fields, @Nullable Part holder, List<String> place) {
            this.shape = shape;
            this.value = value;
            this.fields = fields;
            this.holder = holder;
            this.place = place;
        }
    }

    private record Place(Part holder, List<String> path) {}

    private final RecordShape shape;
    private final Record value;
    private final IdentityHashMap<Record, Part> stored = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Part> byIdentifier = new IdentityHashMap<>();
    private final Map<Place, Part> byPlace = new HashMap<>();
    private final List<Part> inOrder = new ArrayList<>();

    UnknownFields(RecordCodec codec, String json) {
        shape = codec.spec().shape();
        value = (Record) ((POJONode) JsonWalk.rewrite(shape, codec.treeOf(json), this::construct)).getPojo();
    }

    Record value() {
        return value;
    }

    /** Each record is made by itself, from those within it, since a constructor may reorder what it is given. */
    private JsonNode construct(RecordShape record, ObjectNode fields) {
        ObjectNode unknown = Json.LENIENT.createObjectNode();
        fields.propertyStream()
                .filter(field -> record.field(field.getKey()) == null)
                .forEach(field -> unknown.set(field.getKey(), field.getValue()));
        Record made = Json.LENIENT.treeToValue(fields, ShapeMapper.typeOf(record));
        Part part = new Part(record, made, unknown, null, List.of());
        stored.put(made, part);
        inOrder.add(part);
        identifiersOf(part).stream().findFirst().ifPresent(first -> byIdentifier.put(first, part));
        fields.forEachEntry((name, node) -> notePlaces(part, List.of(name), node));
        return new POJONode(made);
    }

    private void notePlaces(Part holder, List<String> path, JsonNode node) {
        if (node instanceof POJONode record) {
            byPlace.put(new Place(holder, path), requireNonNull(stored.get((Record) record.getPojo())));
        } else {
            node.forEachEntry((key, child) -> notePlaces(holder, plus(path, key), child));
        }
    }

    /** Adds the unknown fields to the JSON of a record that was made from this copy. Throws if it cannot tell where. */
    String addTo(Record result, String known) {
        JsonNode tree = Json.LENIENT.readTree(known);
        List<Part> parts = new ArrayList<>();
        collect(shape, result, tree, null, List.of(), parts);
        Set<Part> unclaimed = new LinkedHashSet<>(inOrder);
        claim(parts.get(0), stored.get(value), unclaimed);
        for (Part part : parts.subList(1, parts.size())) {
            part.origin = stored.get(part.value);
            unclaimed.remove(part.origin);
        }
        claimByIdentifiers(parts, unclaimed);
        claimByValueOrPlace(parts, unclaimed);
        requireNoDoubt(parts, unclaimed);
        boolean added = false;
        for (Part part : parts) {
            if (part.origin != null && !part.origin.fields.isEmpty()) {
                part.fields.setAll(part.origin.fields);
                added = true;
            }
        }
        return added ? Json.write(tree) : known;
    }

    private static void claim(Part part, @Nullable Part origin, Set<Part> unclaimed) {
        if (part.origin == null && origin != null && origin.shape == part.shape && unclaimed.remove(origin)) {
            part.origin = origin;
        }
    }

    private void claimByIdentifiers(List<Part> parts, Set<Part> unclaimed) {
        Map<Part, List<Part>> madeFrom = new LinkedHashMap<>();
        for (Part part : parts) {
            List<Object> identifiers = part.origin == null ? identifiersOf(part) : List.of();
            Part origin = identifiers.isEmpty() ? null : byIdentifier.get(identifiers.get(0));
            if (origin != null && hasIdentifiersOf(origin, part, List.of())) {
                madeFrom.computeIfAbsent(origin, any -> new ArrayList<>()).add(part);
            }
        }
        madeFrom.forEach((origin, made) -> claim(made.get(0), made.size() == 1 ? origin : null, unclaimed));
    }

    /** A holder comes before what it holds, so its own origin is known by then. */
    private void claimByValueOrPlace(List<Part> parts, Set<Part> unclaimed) {
        Map<String, Deque<Part>> byValue = new HashMap<>();
        if (parts.stream().anyMatch(part -> part.origin == null)) {
            unclaimed.forEach(part -> byValue.computeIfAbsent(valueOf(part), any -> new ArrayDeque<>())
                    .add(part));
            byValue.values()
                    .removeIf(equal -> equal.stream().anyMatch(each -> !each.fields.equals(equal.element().fields)));
        }
        for (Part part : parts) {
            if (part.origin != null) {
                continue;
            }
            Part holder = part.holder == null ? null : part.holder.origin;
            Part before = holder == null ? null : byPlace.get(new Place(holder, part.place));
            if (before != null
                    && (hasIdentifiersOf(before, part, part.place)
                            || valueOf(before).equals(valueOf(part)))) {
                claim(part, before, unclaimed);
            }
            Deque<Part> equal = part.origin == null ? byValue.get(valueOf(part)) : null;
            while (equal != null && !equal.isEmpty() && part.origin == null) {
                claim(part, equal.remove(), unclaimed);
            }
        }
    }

    /** A record that went and another that came may be one, edited, or two. */
    private void requireNoDoubt(List<Part> parts, Set<Part> unclaimed) {
        Set<RecordShape> came = parts.stream()
                .filter(part -> part.origin == null)
                .map(part -> part.shape)
                .collect(Collectors.toSet());
        for (Part gone : unclaimed) {
            for (Map.Entry<String, JsonNode> field : gone.fields.properties()) {
                if (came.contains(gone.shape) && !isBlank(field.getValue())) {
                    throw new IllegalStateException("A " + gone.shape + " in this " + shape + " has the field "
                            + field.getKey() + " of a newer build, and this build cannot tell whether the handler has"
                            + " edited that " + gone.shape + " or replaced it. Finish the upgrade or, to stay on this"
                            + " build, give the field up with dropFrom.");
                }
            }
        }
    }

    private static boolean isBlank(JsonNode value) {
        return value.isNull()
                || (value.isContainer() && value.isEmpty())
                || (value.isNumber() && value.asDouble(1) == 0)
                || (value.isBoolean() && !value.asBoolean());
    }

    /** One that only repeats a key of the record's place says no more than that place. */
    @SuppressWarnings("ReferenceEquality") // An equal text may have come from anywhere, but this very one did not.
    private static boolean hasIdentifiersOf(Part origin, Part part, List<String> place) {
        List<Object> before = identifiersOf(origin);
        List<Object> after = identifiersOf(part);
        return before.size() == after.size()
                && IntStream.range(0, before.size())
                        .allMatch(i -> before.get(i) == after.get(i)
                                || (before.get(i).equals(after.get(i))
                                        && place.contains(before.get(i).toString())));
    }

    private static List<Object> identifiersOf(Part part) {
        List<Object> identifiers = new ArrayList<>();
        List<RecordShape.Field> fields = part.shape.fields();
        for (int i = 0; i < fields.size(); i++) {
            Object component =
                    IDENTIFYING.contains(fields.get(i).shape().untyped()) ? Components.get(part.value, i) : null;
            if (component != null && !component.equals("")) {
                identifiers.add(component);
            }
        }
        return identifiers;
    }

    private static String valueOf(Part part) {
        return part.value.getClass().getName() + CanonicalPayload.of(part.shape, part.value);
    }

    /** Lists the records in a value, each with its JSON. */
    private static void collect(
            Shape shape,
            @Nullable Object value,
            JsonNode json,
            @Nullable Part holder,
            List<String> place,
            List<Part> into) {
        if (shape instanceof RecordShape record && value instanceof Record made && json instanceof ObjectNode fields) {
            Part part = new Part(record, made, fields, holder, place);
            into.add(part);
            for (int i = 0; i < record.fields().size(); i++) {
                RecordShape.Field field = record.fields().get(i);
                collect(
                        field.shape(),
                        Components.get(made, i),
                        fields.path(field.name()),
                        part,
                        List.of(field.name()),
                        into);
            }
        } else if (shape instanceof SealedShape sealed && value != null) {
            collect(requireNonNull(JsonWalk.variantOf(sealed, json)), value, json, holder, place, into);
        } else if (value instanceof Object[] elements) {
            collect(shape, Arrays.asList(elements), json, holder, place, into);
        } else if (shape instanceof Shape.Container container && value instanceof Optional<?> optional) {
            collect(container.content(), optional.orElse(null), json, holder, place, into);
        } else if (shape instanceof Shape.Container container && value instanceof Map<?, ?> entries) {
            entries.forEach((key, content) -> {
                String name = key instanceof Enum<?> constant ? constant.name() : key.toString();
                collect(container.content(), content, json.path(name), holder, plus(place, name), into);
            });
        } else if (shape instanceof Shape.Container container && value instanceof Collection<?> elements) {
            int index = 0;
            for (Object element : elements) {
                collect(container.content(), element, json.path(index++), null, List.of(), into);
            }
        }
    }

    private static List<String> plus(List<String> path, String step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}
