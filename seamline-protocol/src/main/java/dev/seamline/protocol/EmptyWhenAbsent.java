package dev.seamline.protocol;

import dev.seamline.api.Goods;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.ArrayType;
import tools.jackson.databind.type.CollectionType;
import tools.jackson.databind.type.MapType;

/** Reads a collection, an array or goods that older JSON lacks as empty, unless the record marks the field {@link Nullable}. */
final class EmptyWhenAbsent extends DelegatingDeserializer {
    private EmptyWhenAbsent(ValueDeserializer<?> reader) {
        super(reader);
    }

    static SimpleModule module() {
        return new SimpleModule("EmptyWhenAbsent").setDeserializerModifier(new ValueDeserializerModifier() {
            private static final long serialVersionUID = 1;

            @Override
            public ValueDeserializer<?> modifyDeserializer(
                    DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> reader) {
                return bean.getBeanClass() == Goods.class ? new EmptyWhenAbsent(reader) : reader;
            }

            @Override
            public ValueDeserializer<?> modifyCollectionDeserializer(
                    DeserializationConfig config,
                    CollectionType type,
                    BeanDescription.Supplier bean,
                    ValueDeserializer<?> reader) {
                return new EmptyWhenAbsent(reader);
            }

            @Override
            public ValueDeserializer<?> modifyArrayDeserializer(
                    DeserializationConfig config,
                    ArrayType type,
                    BeanDescription.Supplier bean,
                    ValueDeserializer<?> reader) {
                return new EmptyWhenAbsent(reader);
            }

            @Override
            public ValueDeserializer<?> modifyMapDeserializer(
                    DeserializationConfig config,
                    MapType type,
                    BeanDescription.Supplier bean,
                    ValueDeserializer<?> reader) {
                return new EmptyWhenAbsent(reader);
            }
        });
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
        return new EmptyWhenAbsent(reader);
    }

    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
        ValueDeserializer<?> reader = super.createContextual(context, property);
        return wantsEmpty(property) ? reader : reader.getDelegatee();
    }

    private static boolean wantsEmpty(@Nullable BeanProperty property) {
        Class<?> owner = property == null || property.getMember() == null
                ? Object.class
                : property.getMember().getDeclaringClass();
        return property != null
                && owner.isRecord()
                && Arrays.stream(owner.getRecordComponents())
                        .noneMatch(component -> component.getName().equals(property.getName())
                                && component.getAnnotatedType().isAnnotationPresent(Nullable.class));
    }

    @Override
    public Object getAbsentValue(DeserializationContext context) {
        return handledType() == Goods.class ? Goods.NONE : getEmptyValue(context);
    }
}
