package dev.bobbin.durable;

import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Another JSON library than Jackson 3, for the arguments of durable calls. It must load no class by a name in the JSON.
 * Its exceptions are not passed on, since they may quote an argument.
 */
public interface ArgumentFormat {
    /** Returns one argument as a JSON value. */
    String write(@Nullable Object value, Type type) throws IOException;

    /** Returns the argument of this type that a JSON value stands for. */
    @Nullable
    Object read(String json, Type type) throws IOException;
}
