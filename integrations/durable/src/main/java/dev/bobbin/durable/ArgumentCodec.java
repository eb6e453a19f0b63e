package dev.bobbin.durable;

import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.durable.DurableMethod;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Turns the arguments of one method into a JSON object by parameter name, and back.
 *
 * <p>Most of Jackson's messages quote the value at fault. Arguments are personal data and failures are logged, so only
 * the messages about a type's definition are passed on, and no exception is kept as a cause.
 */
final class ArgumentCodec {
    static final int DEFAULT_MAX_BYTES = 1 << 20;

    private final String method;
    private final JsonMapper mapper;
    private final @Nullable ArgumentFormat format;
    private final int maxBytes;
    private final List<Parameter> parameters;
    private final List<String> names;

    private record Parameter(String name, Type declared, JavaType type, ObjectWriter writer, ObjectReader reader) {}

    ArgumentCodec(DurableMethod method, JsonMapper mapper, @Nullable ArgumentFormat format, int maxBytes) {
        this.format = format;
        this.method = method.displayName();
        this.mapper = mapper;
        this.maxBytes = maxBytes;
        this.parameters =
                method.parameters().stream().map(one -> parameter(one, mapper)).toList();
        this.names = parameters.stream().map(Parameter::name).toList();
    }

    private static Parameter parameter(DurableMethod.Parameter declared, JsonMapper mapper) {
        JavaType type = mapper.constructType(declared.type());
        return new Parameter(
                declared.name(),
                declared.type(),
                type,
                mapper.writerFor(type).without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE),
                mapper.readerFor(type).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS));
    }

    /** Writes the arguments, and makes sure that they can be read back. */
    byte[] encode(@Nullable Object[] arguments) {
        byte[] json = write(arguments);
        @Nullable Object[] copies;
        try {
            copies = decode(json);
        } catch (DurableCallException e) {
            throw unstorable(String.valueOf(e.getMessage()));
        }
        for (int i = 0; i < arguments.length; i++) {
            Parameter parameter = parameters.get(i);
            if (!isFaithful(arguments[i], copies[i])) {
                throw unstorable(describe(parameter) + " would be read back as something else.");
            }
        }
        return json;
    }

    /** @throws DurableCallException if the JSON does not fit the parameters */
    @Nullable
    Object[] decode(byte[] stored) {
        @Nullable Object[] arguments = new Object[parameters.size()];
        List<String> found = new ArrayList<>();
        try (JsonParser json = mapper.createParser(stored)) {
            json.nextToken();
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                found.add(name);
                json.nextToken();
                int index = names.indexOf(name);
                if (index >= 0) {
                    arguments[index] = read(parameters.get(index), json);
                } else {
                    json.skipChildren();
                }
            }
        } catch (JacksonException e) {
            throw new DurableCallException("The stored arguments of " + method + " cannot be parsed" + why(e));
        }
        if (found.size() != names.size() || !found.containsAll(names)) {
            throw new DurableCallException("A stored call has the arguments "
                    + found.stream().map(Spelling::quote).toList() + ", but " + method + " takes "
                    + names.stream().map(Spelling::quote).toList() + ".");
        }
        return arguments;
    }

    private @Nullable Object read(Parameter parameter, JsonParser json) {
        try {
            return format == null ? parameter.reader().readValue(json) : format.read(text(json), parameter.declared());
        } catch (IOException | RuntimeException e) {
            throw new DurableCallException(describe(parameter) + " cannot be read from JSON" + why(e));
        }
    }

    /** Returns the value that the parser is at as JSON, with its numbers as they were written. */
    private String text(JsonParser json) {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = mapper.createGenerator(text)) {
            int depth = 0;
            do {
                JsonToken token = json.currentToken();
                if (token.isNumeric()) {
                    copy.writeNumber(json.getString());
                } else {
                    copy.copyCurrentEvent(json);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            } while (depth > 0 && json.nextToken() != null);
        }
        return text.toString();
    }

    private byte[] write(@Nullable Object[] arguments) {
        Bounded out = new Bounded(maxBytes);
        String what = "The arguments of " + method;
        try (JsonGenerator json = mapper.createGenerator(out)) {
            json.writeStartObject();
            for (int i = 0; i < arguments.length; i++) {
                json.writeName(names.get(i));
                try {
                    if (format == null) {
                        parameters.get(i).writer().writeValue(json, arguments[i]);
                    } else {
                        json.writeRawValue(
                                format.write(arguments[i], parameters.get(i).declared()));
                    }
                } catch (IOException | RuntimeException e) {
                    what = describe(parameters.get(i));
                    throw e;
                }
            }
            json.writeEndObject();
        } catch (IOException | RuntimeException e) {
            if (out.overflowed) {
                throw new RejectedExecutionException(
                        "The arguments of " + method + " take more than " + maxBytes
                                + " bytes as JSON. Pass an id in place of the data, or raise DurableCalls.Builder.maxArgumentBytes.");
            }
            throw unstorable(what + " cannot be written as JSON" + why(e));
        }
        return out.toByteArray();
    }

    /**
     * Reading can succeed and still give a superclass, or for an {@code Object} a map or a narrower number. Few classes
     * can be trusted to have {@code equals}, so the classes of the values are compared.
     */
    private static boolean isFaithful(@Nullable Object sent, @Nullable Object copy) {
        Set<Class<?>> before = new HashSet<>();
        Set<Class<?>> after = new HashSet<>();
        addClasses(sent, before);
        addClasses(copy, after);
        return before.equals(after);
    }

    /** Looks through containers, since any list will do for another. */
    private static void addClasses(@Nullable Object value, Set<Class<?>> classes) {
        if (value instanceof Collection<?> elements) {
            elements.forEach(element -> addClasses(element, classes));
        } else if (value instanceof Map<?, ?> map) {
            addClasses(map.keySet(), classes);
            addClasses(map.values(), classes);
        } else if (value instanceof Object[] array) {
            addClasses(Arrays.asList(array), classes);
        } else if (value instanceof Optional<?> optional) {
            addClasses(optional.orElse(null), classes);
        } else if (value != null) {
            classes.add(value.getClass());
        }
    }

    private String describe(Parameter parameter) {
        return "The argument " + parameter.name() + " of " + method + ", of type "
                + parameter.type().toCanonical() + ",";
    }

    private static String why(Exception failure) {
        return failure instanceof InvalidDefinitionException definition
                ? ": " + definition.getOriginalMessage() + "."
                : " (" + failure.getClass().getSimpleName() + ").";
    }

    private static IllegalArgumentException unstorable(String problem) {
        return new IllegalArgumentException(
                problem + " The call was not stored. Pass plain data of the declared type, such"
                        + " as a record, or give DurableCalls a mapper that knows the type.");
    }

    /** Stops the writing at the limit, so that a huge argument is rejected as quickly as one just over it. */
    private static final class Bounded extends ByteArrayOutputStream {
        private final int limit;
        boolean overflowed;

        Bounded(int limit) {
            this.limit = limit;
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            if (length > limit - count) {
                overflowed = true;
                throw new IllegalStateException("Over the limit.");
            }
            super.write(bytes, offset, length);
        }
    }
}
