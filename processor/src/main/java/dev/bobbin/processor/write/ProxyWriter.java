package dev.bobbin.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Proxy;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes an {@code XxxProxy}: the target's interfaces, served by a facade or by the target itself. */
final class ProxyWriter {
    private static final Set<String> IDENTITY = Set.of("equals[java.lang.Object]", "hashCode[]");

    private ProxyWriter() {}

    static TypeSpec write(Proxy proxy) {
        Source source = proxy.source();
        Facade facade = proxy.facade();
        TypeName facadeType = source.parameterize(facade.name());
        Map<String, String> pools = Names.ofPools(facade.pools());
        TypeSpec.Builder type = Code.wrapperClass(proxy)
                .addJavadoc(
                        "Stands in for {@link $T}, and calls its asynchronous methods on their pools.\n", source.name())
                .superclass(RuntimeTypes.PROXY_BASE)
                .addSuperinterfaces(proxy.interfaces())
                .alwaysQualify(proxy.memberTypes().toArray(String[]::new))
                .addField(source.type(), "target", Modifier.PRIVATE, Modifier.FINAL)
                .addField(facadeType, "facade", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(Code.constructor(source, pools)
                        .addStatement("super(target)")
                        .addStatement("this.target = target")
                        .addStatement("this.facade = new $T(target,$W$L)", facadeType, Code.identifiers(pools.values()))
                        .build())
                .addMethod(Code.factory(proxy, facade.pools()));
        boolean definesEquality = false;
        for (Proxy.Method method : proxy.methods()) {
            if (IDENTITY.contains(method.signature().descriptor())) {
                definesEquality = true;
            } else {
                type.addMethod(forward(method, facade));
            }
        }
        return (definesEquality ? type.addMethods(equality()) : type).build();
    }

    private static MethodSpec forward(Proxy.Method method, Facade facade) {
        Signature signature = method.signature();
        AsyncMethod async = method.async();
        CodeBlock call = async == null
                ? Code.call(Code.field("target", signature), signature.name(), signature)
                : Code.call(Code.field("facade", signature), facade.entryForProxy(async), signature);
        // The target may have implemented the method with a raw future, of which the facade knows nothing.
        if (async != null
                && async.result().equals(ClassName.OBJECT)
                && method.returns() instanceof ParameterizedTypeName declared
                && !accepts(declared.typeArguments().get(0))) {
            call = CodeBlock.of("($T) ($T<?>) $L", declared, RuntimeTypes.FUTURE, call);
        }
        return Code.copy(signature, signature.name())
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(method.returns())
                .addExceptions(method.thrown())
                .addStatement(method.returns().equals(TypeName.VOID) ? "$L" : "return $L", call)
                .build();
    }

    /** Whether a future with this type argument can be given one of {@code Object}. */
    private static boolean accepts(TypeName argument) {
        TypeName bound = argument instanceof WildcardTypeName wildcard
                ? wildcard.upperBounds().get(0)
                : argument;
        return bound.withoutAnnotations().equals(ClassName.OBJECT);
    }

    /** An interface that declares one of the two says what equality means, and the target implements that. */
    private static List<MethodSpec> equality() {
        return List.of(
                MethodSpec.methodBuilder("equals")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .returns(boolean.class)
                        .addParameter(Object.class, "other")
                        .addStatement("return target.equals($T.unwrap(other))", RuntimeTypes.PROXIES)
                        .build(),
                MethodSpec.methodBuilder("hashCode")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .returns(int.class)
                        .addStatement("return target.hashCode()")
                        .build());
    }
}
