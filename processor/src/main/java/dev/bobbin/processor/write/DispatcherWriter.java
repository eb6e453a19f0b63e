package dev.bobbin.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.AsyncMethod.Returns;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Signature;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Writes the inner class that calls a facade's methods by number, with their arguments taken from the slots of the
 * runtime's own call classes. That costs javac a fraction of what a call class for each method does.
 */
final class DispatcherWriter {
    private static final List<String> NUMBER_SLOTS = List.of("m", "n");
    private static final List<String> REFERENCE_SLOTS = List.of("a", "b", "c");

    /** Beyond this, the runtime has only calls whose numbers are longs. */
    private static final int MOST_NARROW_ARGUMENTS = 3;

    /** HotSpot does not compile a method of over 8,000 bytes, and a case takes up to about 60. */
    private static final int MOST_CASES = 120;

    private final ClassName name;
    private final CodeBlock.Builder cases = CodeBlock.builder();
    private int count;
    private boolean unchecked;

    DispatcherWriter(ClassName name) {
        this.name = name;
    }

    /** Whether there is room for the method, its arguments fit the slots, and a case can name their types. */
    boolean canServe(AsyncMethod method) {
        List<TypeName> types = method.signature().erasure();
        long numbers = types.stream().filter(TypeName::isPrimitive).count();
        return count < MOST_CASES
                && method.signature().variables().isEmpty()
                && !types.contains(TypeName.FLOAT)
                && !types.contains(TypeName.DOUBLE)
                && numbers <= NUMBER_SLOTS.size()
                && types.size() - numbers <= REFERENCE_SLOTS.size();
    }

    /** Adds a case for the method, and returns what ends its route there. */
    CodeBlock serve(AsyncMethod method) {
        Signature signature = method.signature();
        CodeBlock call = Code.call("target", signature.name(), signature, unpack(signature));
        String form = switch (method.returns()) {
            case NOTHING -> "case $L -> {\n$>$L;\nyield null;\n$<}\n";
            case VALUE, STAGE -> "case $L -> $L;\n";
            case FUTURE -> "case $L -> await($L);\n";
        };
        String number = Integer.toString(count++);
        cases.add(form, number, call);
        return CodeBlock.of(".$L(methods, $L)", method.returns() == Returns.STAGE ? "toStage" : "to", number);
    }

    /** Returns an expression for a new call, in the facade's method with this signature. */
    static CodeBlock call(String endpoint, Signature signature) {
        List<String> numbers = new ArrayList<>();
        List<String> references = new ArrayList<>();
        for (ParameterSpec parameter : signature.parameters()) {
            TypeName type = parameter.type().withoutAnnotations();
            if (type.isPrimitive()) {
                numbers.add(type.equals(TypeName.BOOLEAN) ? parameter.name() + " ? 1 : 0" : parameter.name());
            } else {
                references.add(parameter.name());
            }
        }
        boolean narrow = signature.parameters().size() <= MOST_NARROW_ARGUMENTS
                && !signature.erasure().contains(TypeName.LONG);
        String factory = switch (numbers.size()) {
            case 0 -> "call";
            case 1 -> narrow ? "callInt" : "callLong";
            default -> narrow ? "callInts" : "callLongs";
        };
        numbers.addAll(references);
        return CodeBlock.of("$L.$L($L)", Code.field(endpoint, signature), factory, Code.identifiers(numbers));
    }

    /** Each argument gets its parameter's exact type back, so that the call picks the right overload. */
    private CodeBlock unpack(Signature signature) {
        Iterator<String> numbers = NUMBER_SLOTS.iterator();
        Iterator<String> references = REFERENCE_SLOTS.iterator();
        Stream.Builder<CodeBlock> arguments = Stream.builder();
        for (ParameterSpec parameter : signature.parameters()) {
            TypeName type = parameter.type().withoutAnnotations();
            String slot = type.isPrimitive() ? numbers.next() : references.next();
            if (type.equals(TypeName.LONG) || type.equals(ClassName.OBJECT)) {
                arguments.add(CodeBlock.of("$L", slot));
            } else if (type.equals(TypeName.BOOLEAN)) {
                arguments.add(CodeBlock.of("$L != 0", slot));
            } else {
                arguments.add(CodeBlock.of("($T) $L", type, slot));
                unchecked |= !Signature.isPlain(type);
            }
        }
        return Code.list(arguments.build());
    }

    /** Adds the class to the facade, and its one instance to the constructor, unless it serves no method. */
    void addTo(TypeSpec.Builder facade, MethodSpec.Builder constructor) {
        if (count == 0) {
            return;
        }
        MethodSpec.Builder run = MethodSpec.methodBuilder("run")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .returns(ClassName.OBJECT)
                .addParameter(TypeName.INT, "id")
                .addException(Throwable.class)
                .addCode("return switch (id) {\n$>")
                .addCode(cases.build())
                .addCode("default -> throw new $T(id);\n$<};\n", AssertionError.class);
        NUMBER_SLOTS.forEach(slot -> run.addParameter(TypeName.LONG, slot));
        REFERENCE_SLOTS.forEach(slot -> run.addParameter(ClassName.OBJECT, slot));
        AnnotationSpec.Builder suppress =
                AnnotationSpec.builder(SuppressWarnings.class).addMember("value", "$S", "NullAway");
        if (unchecked) {
            suppress.addMember("value", "$S", "unchecked");
        }
        facade.addType(TypeSpec.classBuilder(name)
                .addAnnotation(suppress.build())
                .addModifiers(Modifier.PRIVATE, Modifier.FINAL)
                .superclass(RuntimeTypes.DISPATCHER)
                .addMethod(run.build())
                .build());
        constructor.addStatement("$T methods = new $L()", RuntimeTypes.DISPATCHER, name.simpleName());
    }
}
