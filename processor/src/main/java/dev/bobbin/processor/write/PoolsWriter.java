package dev.bobbin.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.processor.model.Mark;
import dev.bobbin.processor.model.Pools;
import dev.bobbin.processor.model.RuntimeTypes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes an {@code XxxCustomizer}, which defines pools, and an {@code XxxModule}, which hands it to Dagger. */
final class PoolsWriter {
    private static final ClassName CUSTOMIZER = RuntimeTypes.BOBBIN.nestedClass("Customizer");
    private static final Map<String, Class<? extends Enum<?>>> ENUMS =
            Map.of("queueOrder", QueueOrder.class, "growth", Growth.class, "policy", Policy.class);

    /** The members of {@code @Pool} that are not setters of the same name. */
    private static final Set<String> IDENTITY = Set.of("name", "workload", "override");

    /** A spec is valid after every setter, so the sizes come before the settings that are checked against them. */
    private static final List<String> SIZES = List.of("waitRatio", "maxThreads", "coreThreads");

    private PoolsWriter() {}

    static TypeSpec customizer(Pools pools) {
        MethodSpec.Builder customize = MethodSpec.methodBuilder("customize")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addParameter(RuntimeTypes.BOBBIN.nestedClass("Builder"), "builder");
        for (Pools.Definition pool : pools.definitions()) {
            customize.addStatement("builder.$L($L)", pool.overrides() ? "pool" : "define", spec(pool));
        }
        return Code.generatedClass(pools, pools.name())
                .addJavadoc(
                        "Defines the pools that {@code $L} declares.\n",
                        pools.source().label())
                .addSuperinterface(CUSTOMIZER)
                .addMethod(MethodSpec.constructorBuilder()
                        .addJavadoc("Makes a customizer to pass to {@code Bobbin.Builder.customize}.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .build())
                .addMethod(customize.build())
                .build();
    }

    private static CodeBlock spec(Pools.Definition pool) {
        Mark mark = pool.mark();
        CodeBlock.Builder spec = CodeBlock.builder()
                .add("$T.$L($S)", RuntimeTypes.POOL_SPEC, pool.workload().name().toLowerCase(Locale.ROOT), pool.name());
        Stream.concat(SIZES.stream(), mark.values().keySet().stream().sorted())
                .distinct()
                .filter(member -> mark.has(member) && !IDENTITY.contains(member))
                .forEach(member -> spec.add("\n.$L($L)", member, value(mark, member)));
        return spec.build();
    }

    private static CodeBlock value(Mark mark, String member) {
        Class<? extends Enum<?>> type = ENUMS.get(member);
        if (type != null) {
            return Code.constant(type, mark.text(member));
        }
        return Pools.DURATIONS.contains(member)
                ? Code.duration(mark.text(member))
                : CodeBlock.of("$L", String.valueOf(mark.values().get(member)));
    }

    static TypeSpec module(Pools pools) {
        TypeSpec.Builder module = Code.generatedClass(pools, pools.moduleName())
                .addJavadoc(
                        "Gives Dagger the pools that {@code $L} declares. List it in the root component.\n",
                        pools.source().label())
                .addAnnotation(RuntimeTypes.MODULE)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .addMethod(provider("customizer", CUSTOMIZER)
                        .addAnnotation(RuntimeTypes.INTO_SET)
                        .addStatement("return new $T()", pools.name())
                        .build());
        List<String> bound = pools.definitions().stream()
                .filter(pool -> !pool.overrides())
                .map(Pools.Definition::name)
                .toList();
        Names.ofPools(bound)
                .forEach((pool, identifier) -> module.addMethod(provider(identifier, RuntimeTypes.THREAD_POOL)
                        .addAnnotation(Code.annotation(RuntimeTypes.POOL_NAME, pool))
                        .addParameter(RuntimeTypes.BOBBIN, "bobbin")
                        .addStatement("return bobbin.pool($S)", pool)
                        .build()));
        return module.build();
    }

    private static MethodSpec.Builder provider(String name, TypeName type) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(RuntimeTypes.PROVIDES)
                .addModifiers(Modifier.STATIC)
                .returns(type);
    }
}
