package dev.bobbin.runtime.dispatch;

import dev.bobbin.rules.MethodRules;
import dev.bobbin.runtime.durable.DurableMethod;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** One {@code @Durable}, and the parameters of its method, for a {@link RouteBuilder}. */
public final class DurableOptions {
    final List<DurableMethod.Parameter> parameters = new ArrayList<>();
    String name = "";
    int limitKey = -1;

    /** Begins with no name of its own, and no parameters. */
    public DurableOptions() {}

    /** Sets the name that stored calls know the method by. */
    public DurableOptions name(String name) {
        this.name = MethodRules.name(name);
        return this;
    }

    /** Adds the next parameter. */
    public DurableOptions parameter(String name, Type type) {
        parameters.add(new DurableMethod.Parameter(name, type));
        return this;
    }

    /** Says which parameter, counting from 0, is {@code @LimitedBy}. */
    public DurableOptions limitedBy(int index) {
        this.limitKey = index;
        return this;
    }

    /** Gives a generic type at run time, through an anonymous subclass. */
    @SuppressWarnings("UnusedTypeParameter") // Read by reflection.
    public abstract static class TypeToken<T> {
        /** Creates the token. */
        protected TypeToken() {}

        /** Returns {@code T}. */
        public final Type type() {
            return ((ParameterizedType) getClass().getGenericSuperclass()).getActualTypeArguments()[0];
        }
    }
}
