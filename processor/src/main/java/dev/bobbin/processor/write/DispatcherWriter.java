package dev.bobbin.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.Recovery;
import dev.bobbin.processor.model.ReturnKind;
import dev.bobbin.processor.model.RoutedMethod;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Modifier;

/** Writes an inner class that calls the target's methods by number, with their arguments taken from the {@link Slots}. */
final class DispatcherWriter {
    /** HotSpot does not compile a method of over 8,000 bytes, and a case takes up to about 60. */
    private static final int MAX_CASES = 120;

    private static final String CAUSE = "cause";

    private final String className;
    private final String variable;
    private final Names methodNames = new Names(List.of());
    private final CodeBlock.Builder runCases = CodeBlock.builder();
    private final CodeBlock.Builder recoverCases = CodeBlock.builder();
    private final List<MethodSpec> extracted = new ArrayList<>();
    private int count;
    private boolean unchecked;

    DispatcherWriter(String className) {
        this.className = className;
        this.variable = className.toLowerCase(Locale.ROOT);
    }

    boolean isFull() {
        return count == MAX_CASES;
    }

    /** Adds a case for the method, and one for its {@code recover}. Returns the arguments that end its route there. */
    CodeBlock add(RoutedMethod method) {
        String id = Integer.toString(count++);
        boolean stored = method.durable() != null;
        runCases.add("case $L -> $L\n", id, body(method.signature(), method.returns(), stored, false));
        Recovery recovery = method.resilience().recovery();
        if (recovery != null) {
            Recovery.Match recover = recovery.matches().get(0);
            recoverCases.add("case $L -> $L\n", id, body(recover.signature(), recover.returns(), stored, true));
        }
        return CodeBlock.of("$L, $L", variable, id);
    }

    /** What follows the arrow of a case. If {@code takesCause}, the last parameter is the cause and has no slot. */
    private CodeBlock body(Signature signature, ReturnKind returns, boolean stored, boolean takesCause) {
        int slotted = signature.parameters().size() - (takesCause ? 1 : 0);
        Slots slots = new Slots(signature.parameters().subList(0, slotted), stored);
        unchecked |= slots.hasUncheckedCast();
        List<CodeBlock> arguments = new ArrayList<>(slots.unpack());
        List<String> inputs = new ArrayList<>(slots.used());
        if (takesCause) {
            arguments.add(cause(signature.erasure().get(slotted)));
            inputs.add(CAUSE);
        }
        CodeBlock call = Code.call("target", signature.name(), signature, Code.list(arguments.stream()));
        if (returns == ReturnKind.FUTURE) {
            call = CodeBlock.of("await($L)", call);
        }
        if (!slots.overflow() && signature.variables().isEmpty()) {
            return CodeBlock.of(returns == ReturnKind.NOTHING ? "{\n$>$L;\nyield null;\n$<}" : "$L;", call);
        }

        // Only a method can declare the type variables that a cast needs, and many arguments would swell the switch.
        String name = methodNames.take("call" + Names.capitalize(signature.name()), "");
        MethodSpec.Builder method = taking(inputs, MethodSpec.methodBuilder(name))
                .addModifiers(Modifier.PRIVATE)
                .addTypeVariables(signature.variables());
        if (slots.overflow()) {
            method.addStatement("$1T[] $2L = ($1T[]) $3L", Object.class, Slots.REST, Slots.LAST);
        }
        if (returns == ReturnKind.NOTHING) {
            method.addStatement(call).addStatement("return null");
        } else {
            method.addStatement("return $L", call);
        }
        extracted.add(method.build());
        return CodeBlock.of("$L($L);", name, Code.identifiers(inputs));
    }

    private static CodeBlock cause(TypeName type) {
        return type.equals(ClassName.get(Throwable.class))
                ? CodeBlock.of(CAUSE)
                : CodeBlock.of("castOrThrow($T.class, $L)", type, CAUSE);
    }

    private static MethodSpec.Builder taking(List<String> inputs, MethodSpec.Builder method) {
        for (String input : inputs) {
            method.addParameter(
                    input.equals(CAUSE) ? Throwable.class : Slots.PRIMITIVE.contains(input) ? long.class : Object.class,
                    input);
        }
        return method.returns(Object.class).addException(Throwable.class);
    }

    /** The statement that makes the one instance. */
    CodeBlock instantiate() {
        return CodeBlock.of("$T $L = new $L()", RuntimeTypes.DISPATCHER, variable, className);
    }

    TypeSpec write() {
        AnnotationSpec.Builder suppress =
                AnnotationSpec.builder(SuppressWarnings.class).addMember("value", "$S", "NullAway");
        if (unchecked) {
            suppress.addMember("value", "$S", "unchecked");
        }
        TypeSpec.Builder type = TypeSpec.classBuilder(className)
                .addAnnotation(suppress.build())
                .addModifiers(Modifier.PRIVATE, Modifier.FINAL)
                .superclass(RuntimeTypes.DISPATCHER)
                .addMethod(switchMethod("run", runCases).build());
        if (!recoverCases.isEmpty()) {
            type.addMethod(switchMethod("recover", recoverCases)
                    .addParameter(Throwable.class, CAUSE)
                    .build());
        }
        return type.addMethods(extracted).build();
    }

    private static MethodSpec.Builder switchMethod(String name, CodeBlock.Builder cases) {
        return taking(Slots.ALL, MethodSpec.methodBuilder(name).addParameter(int.class, "id"))
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .addCode("return switch (id) {\n$>")
                .addCode(cases.build())
                .addCode("default -> throw new $T(id);\n$<};\n", AssertionError.class);
    }
}
