package dev.bobbin.spring;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.jsontype.PolymorphicTypeValidator;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.bobbin.durable.ArgumentFormat;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** The arguments of durable calls by a copy of the application's Jackson 2 mapper, which loads no class by name. */
final class Jackson2Format implements ArgumentFormat {
    private static final String NO_CLASSES = "Stored calls never name a class to load.";

    private final ObjectMapper mapper;

    private Jackson2Format(ObjectMapper original) {
        SimpleModule module = new SimpleModule("bobbin-durable");
        module.addDeserializer(Class.class, new NoValue<Class<?>>());
        module.addDeserializer(JavaType.class, new NoValue<JavaType>());
        module.addKeyDeserializer(Class.class, new NoKey());
        mapper = original.copy()
                .deactivateDefaultTyping()
                .setPolymorphicTypeValidator(new NoTypeIds())
                .registerModule(module);
    }

    static Optional<ArgumentFormat> of(BeanFactory beans) {
        return Optional.ofNullable(beans.getBeanProvider(ObjectMapper.class).getIfUnique())
                .map(Jackson2Format::new);
    }

    @Override
    public String write(@Nullable Object value, Type type) throws IOException {
        return mapper.writerFor(mapper.constructType(type)).writeValueAsString(value);
    }

    @Override
    public @Nullable Object read(String json, Type type) throws IOException {
        return mapper.readValue(json, mapper.constructType(type));
    }

    private static final class NoValue<T> extends JsonDeserializer<T> {
        @Override
        public T deserialize(JsonParser json, DeserializationContext context) throws IOException {
            return context.reportBadDefinition(Class.class, NO_CLASSES);
        }
    }

    private static final class NoKey extends KeyDeserializer {
        @Override
        public Object deserializeKey(String key, DeserializationContext context) throws IOException {
            return context.reportBadDefinition(Class.class, NO_CLASSES);
        }
    }

    /** Jackson asks this only about type ids that are class names. */
    private static final class NoTypeIds extends PolymorphicTypeValidator.Base {
        private static final long serialVersionUID = 1;

        @Override
        public Validity validateBaseType(MapperConfig<?> config, JavaType base) {
            return Validity.DENIED;
        }
    }
}
