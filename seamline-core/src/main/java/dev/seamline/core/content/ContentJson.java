package dev.seamline.core.content;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.protocol.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.CollectionType;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.databind.type.MapType;

/** Reads content as strictly as a client's records. Beyond that, every field must be there, and no collection can change. */
final class ContentJson {
    static final JsonMapper MAPPER = Json.STRICT
            .rebuild()
            .addModule(new Strictness())
            // A cell's JSON is read as a tree first, whose doubles would round a BigDecimal.
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    private ContentJson() {}

    private static final class Strictness extends SimpleModule {
        private static final long serialVersionUID = 1;

        @Override
        public void setupModule(SetupContext context) {
            context.insertAnnotationIntrospector(new RequiredFields()).addDeserializerModifier(new Readers());
        }
    }

    private static final class RequiredFields extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public @Nullable Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
            RecordShape.Field field = fieldOf(member);
            return field == null ? null : !field.mayBeAbsent();
        }

        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            RecordShape.Field field = fieldOf(member);
            return field == null || field.mayBeAbsent()
                    ? JsonSetter.Value.empty()
                    : JsonSetter.Value.forValueNulls(Nulls.FAIL);
        }

        private static RecordShape.@Nullable Field fieldOf(Annotated member) {
            if (member instanceof AnnotatedParameter parameter
                    && parameter.getDeclaringClass().isRecord()) {
                List<RecordShape.Field> fields = RecordShape.of(
                                parameter.getDeclaringClass().asSubclass(Record.class))
                        .fields();
                return parameter.getOwner().getParameterCount() == fields.size()
                        ? fields.get(parameter.getIndex())
                        : null;
            }
            return null;
        }
    }

    private static final class Readers extends ValueDeserializerModifier {
        private static final long serialVersionUID = 1;
        private static final Set<Class<?>> TIMES = Set.of(Duration.class, Instant.class, LocalDate.class);

        @Override
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> reader) {
            return TIMES.contains(bean.getBeanClass()) ? new SpeltOut(reader) : reader;
        }

        @Override
        public KeyDeserializer modifyKeyDeserializer(
                DeserializationConfig config, JavaType type, KeyDeserializer reader) {
            return type.hasRawClass(String.class) ? reader : new DistinctKeys(reader);
        }

        @Override
        public ValueDeserializer<?> modifyCollectionDeserializer(
                DeserializationConfig config,
                CollectionType type,
                BeanDescription.Supplier bean,
                ValueDeserializer<?> reader) {
            return new ReadOnly(reader);
        }

        @Override
        public ValueDeserializer<?> modifyMapDeserializer(
                DeserializationConfig config,
                MapType type,
                BeanDescription.Supplier bean,
                ValueDeserializer<?> reader) {
            return new ReadOnly(reader);
        }
    }

    /** Two spellings of one key, such as 1 and 01, would leave only the later entry. */
    private static final class DistinctKeys extends KeyDeserializer {
        /** Those of the map that is being read. */
        private record Seen(Set<Object> keys) {}

        private final KeyDeserializer reader;

        DistinctKeys(KeyDeserializer reader) {
            this.reader = reader;
        }

        @Override
        public Object deserializeKey(String text, DeserializationContext context) {
            Object key = reader.deserializeKey(text, context);
            if (context.getAttribute(Seen.class) instanceof Seen seen
                    && !seen.keys().add(key)) {
                return context.reportInputMismatch(Map.class, "Duplicate key \"%s\"", key);
            }
            return key;
        }
    }

    /** Jackson would take a bare number for seconds or days, where a designer may mean milliseconds or Excel's dates. */
    private static final class SpeltOut extends DelegatingDeserializer {
        SpeltOut(ValueDeserializer<?> reader) {
            super(reader);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
            return new SpeltOut(reader);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            return parser.hasToken(JsonToken.VALUE_STRING)
                            && !parser.getString().matches("\\s*[+-]?[\\d.]*\\s*")
                    ? super.deserialize(parser, context)
                    : context.reportInputMismatch(this, "A bare number.");
        }
    }

    /** Keeps the file's order, which {@code Map.copyOf} would make differ between runs, and so lead a replay astray. */
    private static final class ReadOnly extends DelegatingDeserializer {
        ReadOnly(ValueDeserializer<?> reader) {
            super(reader);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
            return new ReadOnly(reader);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            Object outer = context.getAttribute(DistinctKeys.Seen.class);
            context.setAttribute(DistinctKeys.Seen.class, new DistinctKeys.Seen(new HashSet<>()));
            Object read = super.deserialize(parser, context);
            context.setAttribute(DistinctKeys.Seen.class, outer);
            Collection<?> elements = read instanceof Map<?, ?> map ? map.values() : (Collection<?>) read;
            if (elements.contains(null)) {
                throw new IllegalArgumentException("It holds a null. Remove that.");
            }
            if (read instanceof Map<?, ?> map) {
                return Collections.unmodifiableMap(map);
            }
            return read instanceof Set<?> set ? Collections.unmodifiableSet(set) : List.copyOf(elements);
        }
    }
}
