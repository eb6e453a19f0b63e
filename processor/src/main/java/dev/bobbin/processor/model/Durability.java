package dev.bobbin.processor.model;

import java.util.List;

/**
 * The {@code @Durable} that applies to a method, and what in its signature stands in the way.
 *
 * @param givesResult whether the method returns anything but {@code void} or a stage of {@code Void}
 */
public record Durability(Member<String> name, boolean givesResult, List<Unstorable> unstorable) {
    /**
     * A parameter that no JSON could stand for.
     *
     * @param what the part of its type that is at fault, as in "a stream"
     */
    public record Unstorable(String parameter, String what) {}

    /** The name that stored calls know the method by. */
    public String storedName(Source source, Signature method) {
        String given = name.value().strip();
        return given.isEmpty() ? source.name().canonicalName() + "." + method.name() : given;
    }
}
