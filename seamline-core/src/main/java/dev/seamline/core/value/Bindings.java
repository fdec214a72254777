package dev.seamline.core.value;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.protocol.ShapeMapper;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses the binding for each shape in one outermost record. A shape that holds itself has one for all depths. */
final class Bindings {
    private final Map<Shape, Binding> known = new HashMap<>();

    synchronized Binding ofField(Shape shape) {
        Binding binding = known.get(shape);
        if (binding == null) {
            binding = choose(shape);
            known.put(shape, binding);
        }
        return binding;
    }

    private Binding choose(Shape shape) {
        if (shape instanceof RecordShape record && !usesJackson(record)) {
            return new RecordBinding(record, null, this);
        } else if (shape instanceof SealedShape sealed
                && !sealed.isImmutable()
                && sealed.variants().values().stream().noneMatch(Bindings::usesJackson)) {
            return new SealedBinding(sealed, this);
        } else if (shape instanceof Shape.Container container) {
            Shape content = container.content();
            return switch (container.kind()) {
                case LIST -> new SequenceBinding(false, ofElement(content));
                case SET -> new SequenceBinding(true, ofElement(content));
                case ARRAY -> new ArrayBinding(classOf(content), ofElement(content));
                case MAP -> new MapBinding(classOf(requireNonNull(container.key())), ofElement(content));
                case OPTIONAL -> new LeafBinding(shape);
            };
        }
        return new LeafBinding(shape);
    }

    /** Elements are many, so one that cannot change in place is a single leaf. */
    private Binding ofElement(Shape shape) {
        return shape.isImmutable() ? new LeafBinding(shape) : ofField(shape);
    }

    private static Class<?> classOf(Shape shape) {
        return ShapeMapper.typeOf(shape).getRawClass();
    }

    /** Whether annotations may give a record other JSON than its fields would. */
    private static boolean usesJackson(RecordShape shape) {
        Class<?> record = requireNonNull(shape.type());
        Stream<AnnotatedElement> members = Stream.<AnnotatedElement[]>of(
                        new AnnotatedElement[] {record},
                        record.getInterfaces(),
                        record.getDeclaredFields(),
                        record.getDeclaredMethods(),
                        record.getDeclaredConstructors())
                .flatMap(Arrays::stream);
        Stream<AnnotatedElement> inherited =
                Arrays.stream(record.getInterfaces()).flatMap(type -> Arrays.stream(type.getMethods()));
        return Stream.concat(members, inherited)
                .flatMap(member -> Arrays.stream(member.getAnnotations()))
                .map(Annotation::annotationType)
                .anyMatch(type -> type.isAnnotationPresent(JacksonAnnotation.class)
                        || type.isAnnotationPresent(JacksonAnnotationsInside.class));
    }
}
