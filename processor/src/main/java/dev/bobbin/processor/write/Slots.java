package dev.bobbin.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where the arguments of one method travel between its facade and its dispatcher. The runtime's {@code Dispatcher}
 * describes the slots.
 */
final class Slots {
    static final List<String> PRIMITIVE = List.of("m", "n");
    static final List<String> REFERENCE = List.of("a", "b", "c");
    static final List<String> ALL =
            Stream.concat(PRIMITIVE.stream(), REFERENCE.stream()).toList();

    /** The slot that holds an array, if the arguments do not all fit. */
    static final String LAST = "c";

    /** The variable under which {@link #unpack} expects that array. */
    static final String REST = "rest";

    private final List<ParameterSpec> parameters;
    private final List<ParameterSpec> primitives = new ArrayList<>();
    private final List<ParameterSpec> references = new ArrayList<>();
    private final List<ParameterSpec> rest = new ArrayList<>();

    /** If {@code stored}, they all travel in the array, since they are written to JSON and read from it. */
    Slots(List<ParameterSpec> parameters, boolean stored) {
        this.parameters = parameters;
        long primitiveCount =
                parameters.stream().filter(one -> typeOf(one).isPrimitive()).count();
        boolean allFit = primitiveCount <= PRIMITIVE.size() && parameters.size() - primitiveCount <= REFERENCE.size();
        int referenceSlots = allFit ? REFERENCE.size() : REFERENCE.size() - 1;
        for (ParameterSpec parameter : parameters) {
            if (stored) {
                rest.add(parameter);
            } else if (typeOf(parameter).isPrimitive()) {
                (primitives.size() < PRIMITIVE.size() ? primitives : rest).add(parameter);
            } else {
                (references.size() < referenceSlots ? references : rest).add(parameter);
            }
        }
    }

    /** Whether some arguments travel in an array. */
    boolean overflow() {
        return !rest.isEmpty();
    }

    /** Whether unpacking casts to a type that the JVM cannot check. */
    boolean hasUncheckedCast() {
        return !parameters.stream().allMatch(parameter -> Signature.isPlain(parameter.type()));
    }

    /** The slots that hold something. */
    List<String> used() {
        List<String> used = new ArrayList<>(PRIMITIVE.subList(0, primitives.size()));
        used.addAll(REFERENCE.subList(0, references.size()));
        if (overflow()) {
            used.add(LAST);
        }
        return used;
    }

    /** The arguments for a route: {@code m} and {@code a} if those are enough, and otherwise all five. */
    CodeBlock pack() {
        return primitives.size() <= 1 && references.size() <= 1
                ? Code.list(Stream.of(packPrimitive(0), packReference(0)))
                : packAll();
    }

    /** The contents of all five slots. */
    CodeBlock packAll() {
        return Code.list(Stream.concat(
                IntStream.range(0, PRIMITIVE.size()).mapToObj(this::packPrimitive),
                IntStream.range(0, REFERENCE.size()).mapToObj(this::packReference)));
    }

    /** The array of the arguments that have no slot of their own. */
    CodeBlock packArray() {
        return CodeBlock.of(
                "new $T[] {$L}", Object.class, Code.list(rest.stream().map(one -> CodeBlock.of("$N", one))));
    }

    private CodeBlock packPrimitive(int slot) {
        if (slot >= primitives.size()) {
            return CodeBlock.of("0");
        }
        ParameterSpec parameter = primitives.get(slot);
        TypeName type = typeOf(parameter);
        if (type.equals(TypeName.FLOAT)) {
            return CodeBlock.of("$T.floatToRawIntBits($N)", Float.class, parameter);
        } else if (type.equals(TypeName.DOUBLE)) {
            return CodeBlock.of("$T.doubleToRawLongBits($N)", Double.class, parameter);
        }
        return CodeBlock.of(type.equals(TypeName.BOOLEAN) ? "$N ? 1 : 0" : "$N", parameter);
    }

    private CodeBlock packReference(int slot) {
        if (overflow() && REFERENCE.get(slot).equals(LAST)) {
            return packArray();
        }
        return slot < references.size() ? CodeBlock.of("$N", references.get(slot)) : CodeBlock.of("null");
    }

    /** The arguments for the method. Each gets its parameter's exact type back, so that the call picks the right overload. */
    List<CodeBlock> unpack() {
        return parameters.stream().map(this::unpack).toList();
    }

    private CodeBlock unpack(ParameterSpec parameter) {
        TypeName type = typeOf(parameter);
        if (primitives.contains(parameter)) {
            return unpackPrimitive(type, PRIMITIVE.get(primitives.indexOf(parameter)));
        }
        String slot = references.contains(parameter)
                ? REFERENCE.get(references.indexOf(parameter))
                : REST + "[" + rest.indexOf(parameter) + "]";
        return type.equals(ClassName.OBJECT) ? CodeBlock.of("$L", slot) : CodeBlock.of("($T) $L", type, slot);
    }

    private static CodeBlock unpackPrimitive(TypeName type, String slot) {
        if (type.equals(TypeName.FLOAT)) {
            return CodeBlock.of("$T.intBitsToFloat((int) $L)", Float.class, slot);
        } else if (type.equals(TypeName.DOUBLE)) {
            return CodeBlock.of("$T.longBitsToDouble($L)", Double.class, slot);
        } else if (type.equals(TypeName.BOOLEAN)) {
            return CodeBlock.of("$L != 0", slot);
        }
        return type.equals(TypeName.LONG) ? CodeBlock.of("$L", slot) : CodeBlock.of("($T) $L", type, slot);
    }

    private static TypeName typeOf(ParameterSpec parameter) {
        return parameter.type().withoutAnnotations();
    }
}
