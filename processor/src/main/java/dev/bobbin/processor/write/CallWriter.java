package dev.bobbin.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.AsyncMethod.Returns;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a call class, with a field for each argument, for a method that the facade's dispatcher cannot serve. */
final class CallWriter {
    /** A constructor has 255 slots, and the instance takes one. */
    private static final int CONSTRUCTOR_SLOTS = 254;

    private final Source source;
    private final AsyncMethod method;
    private final Signature signature;
    private final ClassName name;
    private final List<TypeVariableName> variables = new ArrayList<>();
    private final String target;
    private final boolean targetFits;

    CallWriter(Source source, AsyncMethod method, ClassName name) {
        this.source = source;
        this.method = method;
        this.signature = method.signature();
        this.name = name;
        variables.addAll(source.variables());
        variables.addAll(signature.variables());
        this.target = new Names(Code.parameterNames(signature)).take("target", "");
        int slots = signature.erasure().stream()
                .mapToInt(type -> type.equals(TypeName.LONG) || type.equals(TypeName.DOUBLE) ? 2 : 1)
                .sum();
        this.targetFits = slots < CONSTRUCTOR_SLOTS;
    }

    TypeSpec write() {
        ClassName base = switch (method.returns()) {
            case NOTHING, VALUE -> RuntimeTypes.CALL;
            case STAGE -> RuntimeTypes.STAGE_CALL;
            case FUTURE -> RuntimeTypes.FUTURE_CALL;
        };
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addAnnotation(Code.annotation(ClassName.get(SuppressWarnings.class), "NullAway"))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addTypeVariables(variables)
                .superclass(ParameterizedTypeName.get(base, method.result()));
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
        MethodSpec.Builder forget = override("forget");
        List<ParameterSpec> held = new ArrayList<>(signature.parameters());
        held.add(0, ParameterSpec.builder(source.type(), target).build());
        for (ParameterSpec value : held) {
            type.addField(value.type(), value.name(), Modifier.PRIVATE);
            if (targetFits || !value.name().equals(target)) {
                constructor.addParameter(value).addStatement("this.$1N = $1N", value);
            }
            if (!value.type().withoutAnnotations().isPrimitive()) {
                forget.addStatement("$N = null", value);
            }
        }
        return type.addMethod(constructor.build())
                .addMethod(body())
                .addMethod(forget.build())
                .build();
    }

    private MethodSpec body() {
        CodeBlock call = Code.call(target, signature.name(), signature);
        Returns returns = method.returns();
        MethodSpec.Builder body = switch (returns) {
            case NOTHING, VALUE -> override("invoke").returns(method.result());
            case STAGE -> start(RuntimeTypes.COMPLETION_STAGE);
            case FUTURE -> start(RuntimeTypes.FUTURE);
        };
        body.addException(Throwable.class);
        return returns == Returns.NOTHING
                ? body.addStatement(call).addStatement("return null").build()
                : body.addStatement("return $L", call).build();
    }

    private MethodSpec.Builder start(ClassName future) {
        return override("start")
                .returns(ParameterizedTypeName.get(future, WildcardTypeName.subtypeOf(method.result())));
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PROTECTED);
    }

    /** Returns an expression for a new call, after adding to the facade's method any statements that it needs. */
    CodeBlock instantiate(MethodSpec.Builder entry) {
        TypeName type =
                variables.isEmpty() ? name : ParameterizedTypeName.get(name, variables.toArray(TypeName[]::new));
        List<String> arguments = new ArrayList<>(Code.parameterNames(signature));
        if (targetFits) {
            arguments.add(0, Code.field("target", signature));
            return CodeBlock.of("new $T($L)", type, Code.identifiers(arguments));
        }
        String local = new Names(arguments).take("call", "");
        entry.addStatement("$1T $2L = new $1T($3L)", type, local, Code.identifiers(arguments));
        entry.addStatement("$L.$L = this.target", local, target);
        return CodeBlock.of("$L", local);
    }
}
