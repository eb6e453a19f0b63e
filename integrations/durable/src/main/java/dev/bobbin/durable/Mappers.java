package dev.bobbin.durable;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DatabindContext;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.PolymorphicTypeValidator;
import tools.jackson.databind.module.SimpleModule;

/** The JSON mappers for arguments. */
final class Mappers {
    private static final String NO_CLASSES = "Stored calls never name a class to load.";

    private Mappers() {}

    /** Stores an object's fields, which are its state, and fails where reading would drop or alter any of it. */
    static JsonMapper standard() {
        return withoutClassNames(JsonMapper.builder()
                .changeDefaultVisibility(visible -> visible.withFieldVisibility(Visibility.ANY)
                        .withGetterVisibility(Visibility.NONE)
                        .withIsGetterVisibility(Visibility.NONE))
                .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .build());
    }

    /** Returns a copy that loads no class by a name in the JSON, so that writing to the database cannot run code. */
    static JsonMapper withoutClassNames(JsonMapper mapper) {
        SimpleModule module = new SimpleModule("bobbin-durable");
        module.addDeserializer(Class.class, new NoValue<Class<?>>());
        module.addDeserializer(JavaType.class, new NoValue<JavaType>());
        module.addKeyDeserializer(Class.class, new NoKey());
        return mapper.rebuild()
                .deactivateDefaultTyping()
                .polymorphicTypeValidator(new NoTypeIds())
                .addModule(module)
                .build();
    }

    private static final class NoValue<T> extends ValueDeserializer<T> {
        @Override
        public T deserialize(JsonParser json, DeserializationContext context) {
            return context.reportBadDefinition(Class.class, NO_CLASSES);
        }
    }

    private static final class NoKey extends KeyDeserializer {
        @Override
        public Object deserializeKey(String key, DeserializationContext context) {
            return context.reportBadDefinition(Class.class, NO_CLASSES);
        }
    }

    /** Jackson asks this only about type ids that are class names. */
    private static final class NoTypeIds extends PolymorphicTypeValidator.Base {
        private static final long serialVersionUID = 1;

        @Override
        public Validity validateBaseType(DatabindContext context, JavaType base) {
            return Validity.DENIED;
        }
    }
}
