package dev.bobbin.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import dev.bobbin.rules.Durations;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Fragments that several generated classes share. */
final class Code {
    private Code() {}

    /** A final class, as visible as its source, marked as generated from it. */
    static TypeSpec.Builder generatedClass(Plan plan, ClassName name) {
        Source source = plan.source();
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addOriginatingElement(source.element())
                .addAnnotation(annotation(RuntimeTypes.GENERATED, source.name().canonicalName()))
                .addAnnotations(source.nullness())
                .addModifiers(Modifier.FINAL);
        SortedSet<String> warnings = new TreeSet<>(plan.references().warnings());
        if (source.isPublic()) {
            type.addModifiers(Modifier.PUBLIC);
            if (source.libraries().namedModule()) {
                warnings.add("exports"); // The user's module need not pass Bobbin's on to its readers.
            }
        }
        if (!warnings.isEmpty()) {
            AnnotationSpec.Builder suppress = AnnotationSpec.builder(SuppressWarnings.class);
            warnings.forEach(warning -> suppress.addMember("value", "$S", warning));
            type.addAnnotation(suppress.build());
        }
        return type;
    }

    /** A facade, a proxy or a schedule, with its source's type variables. */
    static TypeSpec.Builder wrapperClass(Plan plan) {
        Source source = plan.source();
        TypeSpec.Builder type = generatedClass(plan, plan.name()).addTypeVariables(source.variables());
        return source.assisted() ? type.addType(assistedFactory(plan)) : type;
    }

    /** Users cannot write this themselves: Dagger fails on a factory whose result has yet to be generated. */
    private static TypeSpec assistedFactory(Plan plan) {
        Source source = plan.source();
        return TypeSpec.interfaceBuilder("Factory")
                .addJavadoc("What to inject, since the target comes from a factory too.\n")
                .addAnnotation(RuntimeTypes.ASSISTED_FACTORY)
                .addModifiers(Modifier.PUBLIC)
                .addTypeVariables(source.variables())
                .addMethod(MethodSpec.methodBuilder("create")
                        .addJavadoc("Wraps {@code target}, with the component's pools.\n")
                        .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                        .addParameter(source.type(), "target")
                        .returns(source.parameterize(plan.name()))
                        .build())
                .build();
    }

    static AnnotationSpec annotation(ClassName type, String value) {
        return AnnotationSpec.builder(type).addMember("value", "$S", value).build();
    }

    /** The public constructor that takes the target and its pools, without a body. */
    static MethodSpec.Builder constructor(Source source, Map<String, String> pools) {
        boolean dagger = source.libraries().dagger();
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addJavadoc("Wraps {@code target}, with the pools that its annotations name.\n")
                .addModifiers(Modifier.PUBLIC);
        ParameterSpec.Builder target = ParameterSpec.builder(source.type(), "target");
        if (source.assisted()) {
            constructor.addAnnotation(RuntimeTypes.ASSISTED_INJECT);
            target.addAnnotation(RuntimeTypes.ASSISTED);
        } else if (dagger) {
            constructor.addAnnotation(RuntimeTypes.INJECT);
        }
        constructor.addParameter(target.build());
        pools.forEach((pool, identifier) ->
                constructor.addParameter(ParameterSpec.builder(RuntimeTypes.THREAD_POOL, identifier)
                        .addAnnotations(dagger ? List.of(annotation(RuntimeTypes.POOL_NAME, pool)) : List.of())
                        .build()));
        return constructor;
    }

    /** The constructor of a facade or a schedule, up to its routes. */
    static MethodSpec.Builder routingConstructor(Source source, Map<String, String> pools) {
        MethodSpec.Builder constructor =
                constructor(source, pools).addStatement("this.target = $L", realTarget(source));
        if (source.libraries().dagger()) {
            // Dagger wires what it sees in the first round, which under some builds is this class as it used to be.
            pools.forEach((pool, identifier) -> constructor.addStatement(
                    "$1L = $2T.poolNamed($3S, $1L)", identifier, RuntimeTypes.ROUTE_BUILDER, pool));
        }
        return constructor;
    }

    /** The constructor's target. Behind an interface it may be a proxy, which would dispatch each call again. */
    private static CodeBlock realTarget(Source source) {
        CodeBlock target = CodeBlock.of("$T.requireNonNull(target, $S)", Objects.class, "target");
        return source.element().getKind().isInterface()
                ? CodeBlock.of("$T.unwrap($L)", RuntimeTypes.PROXIES, target)
                : target;
    }

    /** The static {@code create(target, bobbin)}. */
    static MethodSpec factory(Plan plan, List<String> pools) {
        Source source = plan.source();
        Stream<CodeBlock> lookups = pools.stream().map(pool -> CodeBlock.of("bobbin.pool($S)", pool));
        return MethodSpec.methodBuilder("create")
                .addJavadoc(
                        "Wraps {@code target}. Throws {@code IllegalArgumentException} if {@code bobbin} lacks a pool.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addTypeVariables(source.variables())
                .returns(source.parameterize(plan.name()))
                .addParameter(source.type(), "target")
                .addParameter(RuntimeTypes.BOBBIN, "bobbin")
                .addStatement("return new $T(target,$W$L)", source.parameterize(plan.name()), list(lookups))
                .build();
    }

    /** A method with the given one's type variables, parameters and annotations. */
    static MethodSpec.Builder copy(Signature signature, String name) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addAnnotations(signature.annotations())
                .addTypeVariables(signature.variables())
                .addParameters(signature.parameters())
                .varargs(signature.varargs());
        ClassName safeVarargs = ClassName.get(SafeVarargs.class);
        boolean mustBeFinal = signature.annotations().stream()
                .anyMatch(annotation -> annotation.type().equals(safeVarargs));
        return mustBeFinal ? method.addModifiers(Modifier.FINAL) : method;
    }

    /** A call that passes on the signature's own type arguments and parameters. */
    static CodeBlock call(String receiver, String name, Signature signature) {
        return call(receiver, name, signature, identifiers(parameterNames(signature)));
    }

    /** A call that passes on the signature's own type arguments. */
    static CodeBlock call(String receiver, String name, Signature signature, CodeBlock arguments) {
        CodeBlock witnesses = signature.typeArguments().isEmpty()
                ? CodeBlock.of("")
                : CodeBlock.of("<$L>", types(signature.typeArguments()));
        return CodeBlock.of("$L.$L$L($L)", receiver, witnesses, name, arguments);
    }

    /** A field as a method with this signature must name it. */
    static String field(String name, Signature signature) {
        return parameterNames(signature).contains(name) ? "this." + name : name;
    }

    static List<String> parameterNames(Signature signature) {
        return signature.parameters().stream().map(ParameterSpec::name).toList();
    }

    static CodeBlock identifiers(Collection<String> names) {
        return list(names.stream().map(name -> CodeBlock.of("$L", name)));
    }

    /** Does not wrap, so it also serves in Javadoc. */
    static CodeBlock types(List<TypeName> types) {
        return types.stream().map(type -> CodeBlock.of("$T", type)).collect(CodeBlock.joining(", "));
    }

    static CodeBlock list(Stream<CodeBlock> items) {
        return items.collect(CodeBlock.joining(",$W"));
    }

    /** The duration in the largest unit that holds it exactly. */
    static CodeBlock duration(String text) {
        Duration duration = Durations.parse(text);
        long seconds = duration.getSeconds();
        if (duration.isZero()) {
            return CodeBlock.of("$T.ZERO", Duration.class);
        } else if (duration.getNano() == 0) {
            return seconds % 3_600 == 0
                    ? duration("ofHours", seconds / 3_600)
                    : seconds % 60 == 0 ? duration("ofMinutes", seconds / 60) : duration("ofSeconds", seconds);
        } else if (duration.getNano() % 1_000_000 == 0 && seconds < Integer.MAX_VALUE) {
            return duration("ofMillis", duration.toMillis());
        }
        return CodeBlock.of("$T.ofSeconds($L, $L)", Duration.class, literal(seconds), literal(duration.getNano()));
    }

    private static CodeBlock duration(String factory, long amount) {
        return CodeBlock.of("$T.$L($L)", Duration.class, factory, literal(amount));
    }

    private static String literal(long amount) {
        return amount + (amount > Integer.MAX_VALUE ? "L" : "");
    }
}
