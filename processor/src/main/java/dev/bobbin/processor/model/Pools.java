package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;

/** The plan of an {@code XxxCustomizer} and, with Dagger, an {@code XxxModule}. */
public record Pools(Source source, ReferencedTypes references, List<PoolValues> definitions) implements Plan {
    @Override
    public ClassName name() {
        return source.generated().of(OutputKind.POOLS);
    }

    /** The name of the Dagger module. */
    public ClassName moduleName() {
        return source.generated().module();
    }
}
