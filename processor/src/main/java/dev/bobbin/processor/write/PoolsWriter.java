package dev.bobbin.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.PoolValues;
import dev.bobbin.processor.model.Pools;
import dev.bobbin.processor.model.RuntimeTypes;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Modifier;

/** Writes an {@code XxxCustomizer}, which defines pools, and an {@code XxxModule}, which hands it to Dagger. */
final class PoolsWriter {
    private static final ClassName CUSTOMIZER = RuntimeTypes.BOBBIN.nestedClass("Customizer");

    private PoolsWriter() {}

    static TypeSpec customizer(Pools pools) {
        MethodSpec.Builder customize = MethodSpec.methodBuilder("customize")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addParameter(RuntimeTypes.BOBBIN.nestedClass("Builder"), "builder");
        for (PoolValues pool : pools.definitions()) {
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

    /** A spec is valid after every setter, so the sizes come before the settings that are checked against them. */
    private static CodeBlock spec(PoolValues pool) {
        String factory = pool.effectiveWorkload().name().toLowerCase(Locale.ROOT);
        return CallChain.multiline(CodeBlock.of(
                        "$T.$L($S)",
                        RuntimeTypes.POOL_SPEC,
                        factory,
                        pool.name().value()))
                .literal(pool.waitRatio())
                .literal(pool.maxThreads())
                .literal(pool.coreThreads())
                .duration(pool.blockTimeout())
                .literal(pool.coreThreadsTimeOut())
                .constant(pool.growth())
                .duration(pool.keepAlive())
                .constant(pool.policy())
                .literal(pool.prestart())
                .literal(pool.queueAlarm())
                .literal(pool.queueCapacity())
                .constant(pool.queueOrder())
                .literal(pool.scheduleCapacity())
                .duration(pool.slowTaskAlarm())
                .duration(pool.stallAlarm())
                .literal(pool.traceCallers())
                .build();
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
        if (pools.source().libraries().hilt()) {
            // Hilt wants every module installed or excused. This one is listed by hand, under Hilt as without it.
            module.addAnnotation(RuntimeTypes.DISABLE_INSTALL_IN_CHECK);
        }
        List<String> bound = pools.definitions().stream()
                .filter(pool -> !pool.overrides())
                .map(pool -> pool.name().value())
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
