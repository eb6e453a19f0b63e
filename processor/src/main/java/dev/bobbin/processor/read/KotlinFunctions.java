package dev.bobbin.processor.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Finds the Kotlin functions that Bobbin's annotations apply to but Java cannot call. kapt leaves those out of the stubs
 * that it shows a processor, so their jobs would never run. Only the stub's {@code kotlin.Metadata} lists them, from
 * Kotlin 2.4 on with their annotations: {@code d1} is a message whose names are indexes into {@code d2}.
 */
public final class KotlinFunctions {
    /** A function that is missing from its stub, and the simple name of an annotation that applies to it. */
    public record Hidden(String name, String annotation) {}

    // The numbers of fields, from Kotlin's metadata.proto and jvm_metadata.proto.
    private static final int CLASS_FUNCTION = 9;
    private static final int FILE_FUNCTION = 3;
    private static final int FUNCTION_NAME = 2;
    private static final int FUNCTION_FLAGS = 9;
    private static final int FUNCTION_ANNOTATION = 12;
    private static final int FUNCTION_SIGNATURE = 100;
    private static final int SIGNATURE_NAME = 1;
    private static final int ANNOTATION_CLASS = 1;

    /** The bits of a function's flags that hold its visibility, and whether it was written or is synthesized. */
    private static final int VISIBILITY_AND_ORIGIN = 0b1100_1110;

    private static final int WRITTEN_PUBLIC = 0b0110;
    private static final int WRITTEN_INTERNAL = 0;

    private final TypeElement type;
    private final List<String> strings;

    private KotlinFunctions(TypeElement type, List<String> strings) {
        this.type = type;
        this.strings = strings;
    }

    /** The type's hidden functions. A Java type has none. */
    public static List<Hidden> hiddenIn(TypeElement type) {
        AnnotationMirror metadata = Annotations.find(type, "kotlin.Metadata");
        if (metadata == null) {
            return List.of();
        }
        List<String> strings = member(metadata, "d2");
        String data = String.join("", member(metadata, "d1"));
        boolean relevant = Annotations.has(type, Annotations.ASYNC)
                || strings.stream().anyMatch(text -> Annotations.isBobbins(className(text)));
        // A leading zero says that each further character is one byte, which is all that kotlinc writes.
        if (!relevant || !data.startsWith("\0")) {
            return List.of();
        }
        ByteBuffer bytes = ByteBuffer.wrap(data.substring(1).getBytes(ISO_8859_1));
        ProtoMessage.delimited(
                bytes); // Says how to make Kotlin's names of the strings, which are used here as they are.
        boolean isClass = List.of(List.of(), List.of("1")).contains(member(metadata, "k"));
        KotlinFunctions functions = new KotlinFunctions(type, strings);
        List<Hidden> hidden = new ArrayList<>();
        for (ProtoMessage function : new ProtoMessage(bytes).messages(isClass ? CLASS_FUNCTION : FILE_FUNCTION)) {
            functions.ifHidden(function).ifPresent(hidden::add);
        }
        return hidden;
    }

    private Optional<Hidden> ifHidden(ProtoMessage function) {
        int name = function.number(FUNCTION_NAME, 0);
        String jvmName = strings.get(function.messages(FUNCTION_SIGNATURE).stream()
                .map(signature -> signature.number(SIGNATURE_NAME, name))
                .findFirst()
                .orElse(name));
        List<ExecutableElement> stubs = ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> method.getSimpleName().contentEquals(jvmName))
                .toList();
        return function.messages(FUNCTION_ANNOTATION).stream()
                .map(annotation -> className(strings.get(annotation.number(ANNOTATION_CLASS, 0))))
                .filter(Annotations::isBobbins)
                .filter(annotation -> stubs.stream().noneMatch(stub -> Annotations.has(stub, annotation)))
                .findFirst()
                .or(() -> stubs.isEmpty() && isCoveredByType(function)
                        ? Optional.of(Annotations.ASYNC)
                        : Optional.empty())
                .map(annotation ->
                        new Hidden(strings.get(name), annotation.substring(annotation.lastIndexOf('.') + 1)));
    }

    /** An internal function is public to Java. */
    private boolean isCoveredByType(ProtoMessage function) {
        int flags = function.number(FUNCTION_FLAGS, WRITTEN_PUBLIC) & VISIBILITY_AND_ORIGIN;
        return Annotations.has(type, Annotations.ASYNC) && (flags == WRITTEN_PUBLIC || flags == WRITTEN_INTERNAL);
    }

    /** Makes {@code a.B} of {@code La/B;}. */
    private static String className(String descriptor) {
        return descriptor.replaceFirst("^L(.*);$", "$1").replace('/', '.');
    }

    private static List<String> member(AnnotationMirror metadata, String name) {
        return metadata.getElementValues().entrySet().stream()
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(name))
                .flatMap(entry -> Annotations.items(entry.getValue().getValue()).stream())
                .map(Object::toString)
                .toList();
    }
}
