package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;

/** The things that a source type can have generated for it. Each waits for missing types on its own. */
public enum Product {
    FACADE("Async"),
    PROXY("Proxy"),
    SCHEDULE("Schedule"),
    POOLS("Customizer");

    private final String suffix;

    Product(String suffix) {
        this.suffix = suffix;
    }

    /** The name of this product for the given source. */
    public ClassName nameFor(ClassName source) {
        return beside(source, suffix);
    }

    static ClassName beside(ClassName source, String suffix) {
        return ClassName.get(source.packageName(), String.join("_", source.simpleNames()) + suffix);
    }
}
