package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import dev.bobbin.Workload;
import java.util.List;

/** The plan of an {@code XxxCustomizer} and, with Dagger, an {@code XxxModule}. */
public record Pools(Source source, Mentions mentions, List<Definition> definitions) implements Plan {
    /** The members of {@code @Pool} that are durations. */
    public static final List<String> DURATIONS = List.of("keepAlive", "blockTimeout", "slowTaskAlarm", "stallAlarm");

    /** One {@code @Pool}. */
    public record Definition(Mark mark) {
        /** The pool's name. */
        public String name() {
            return mark.text("name");
        }

        /** Whether it replaces another definition, whose Dagger key it then leaves alone. */
        public boolean overrides() {
            return mark.flag("override") || name().equals("io") || name().equals("cpu");
        }

        /** Resizing the queue of "cpu" must not turn it into a pool of 64 threads. */
        public Workload workload() {
            return Workload.valueOf(mark.text("workload", name().equals("cpu") ? "CPU" : "IO"));
        }
    }

    @Override
    public ClassName name() {
        return Product.POOLS.nameFor(source.name());
    }

    /** The name of the Dagger module. */
    public ClassName moduleName() {
        return Product.beside(source.name(), "Module");
    }
}
