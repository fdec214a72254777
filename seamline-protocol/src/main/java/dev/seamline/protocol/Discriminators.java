package dev.seamline.protocol;

import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Variants;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserSequence;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.util.TokenBuffer;

/** Reads a value of a sealed interface as the variant that it names. {@link StoredComponents} has that name written. */
final class Discriminators extends ValueDeserializer<Object> {
    private final JavaType sealed;
    private final Map<String, Class<? extends Record>> variants;

    private Discriminators(JavaType sealed) {
        this.sealed = sealed;
        variants = Variants.byName(sealed.getRawClass());
    }

    static SimpleModule module() {
        return new SimpleModule("Discriminators").setDeserializerModifier(new ValueDeserializerModifier() {
            private static final long serialVersionUID = 1;

            @Override
            public ValueDeserializer<?> modifyDeserializer(
                    DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> reader) {
                return Variants.areDiscriminated(bean.getBeanClass()) ? new Discriminators(bean.getType()) : reader;
            }
        });
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) {
        if (parser.hasToken(JsonToken.VALUE_EMBEDDED_OBJECT)) {
            // A tree may hold a record that has been made already.
            return sealed.getRawClass().cast(parser.getEmbeddedObject());
        }
        // A client may put other fields before the name.
        TokenBuffer before = null;
        JsonToken token = parser.isExpectedStartObjectToken() ? parser.nextToken() : null;
        for (; token == JsonToken.PROPERTY_NAME; token = parser.nextToken()) {
            if (parser.currentName().equals(SealedShape.DISCRIMINATOR)) {
                parser.nextToken();
                JavaType variant = variantNamed(parser.getString(), context);
                JsonParser fields = parser;
                if (before != null) {
                    parser.clearCurrentToken();
                    fields = JsonParserSequence.createFlattened(false, before.asParser(context, parser), parser);
                }
                fields.nextToken();
                return context.readValue(fields, variant);
            }
            before = before == null ? context.bufferForInputBuffering(parser) : before;
            before.copyCurrentStructure(parser);
        }
        return refuse("without a name", context);
    }

    private JavaType variantNamed(String name, DeserializationContext context) {
        Class<?> variant = variants.get(name);
        if (variant == null) {
            return refuse('"' + name + '"', context);
        }
        return variant.getTypeParameters().length == 0
                ? context.constructType(variant)
                : context.constructSpecializedType(sealed, variant);
    }

    private JavaType refuse(String variant, DeserializationContext context) {
        return context.reportInputMismatch(
                sealed,
                "%s has no variant %s. Its %s is one of %s.",
                sealed.getRawClass().getSimpleName(),
                variant,
                SealedShape.DISCRIMINATOR,
                String.join(", ", variants.keySet()));
    }

    @Override
    public boolean isCachable() {
        return true;
    }
}
