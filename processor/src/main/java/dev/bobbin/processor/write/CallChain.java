package dev.bobbin.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.bobbin.processor.model.FailureType;
import dev.bobbin.processor.model.Member;
import java.util.List;
import java.util.stream.Stream;

/**
 * A chain of calls on a builder. The methods that take a member add a call of the same name, if the member is set, so
 * generated code says only what the annotation says.
 */
final class CallChain {
    private final CodeBlock.Builder code;
    private final String format;

    private CallChain(CodeBlock start, String format) {
        this.code = start.toBuilder();
        this.format = format;
    }

    /** Starts a chain that puts each call on a line of its own. */
    static CallChain multiline(CodeBlock start) {
        return new CallChain(start, "\n.$L($L)");
    }

    /** Starts a chain on a new object, as the argument of a call in another chain. It is indented further. */
    static CallChain nested(ClassName type) {
        return new CallChain(CodeBlock.of("new $T()", type), "$>$>\n.$L($L)$<$<");
    }

    CallChain call(String method, CodeBlock arguments) {
        code.add(format, method, arguments);
        return this;
    }

    CallChain callIf(boolean condition, String method) {
        return condition ? call(method, CodeBlock.of("")) : this;
    }

    /** For a number or a boolean. */
    CallChain literal(Member<?> member) {
        return member.isSet() ? call(member.name(), CodeBlock.of("$L", String.valueOf(member.value()))) : this;
    }

    CallChain text(Member<String> member) {
        return member.isSet()
                ? call(member.name(), CodeBlock.of("$S", member.value().strip()))
                : this;
    }

    CallChain classes(Member<List<FailureType>> member) {
        Stream<CodeBlock> literals = member.value().stream().map(type -> CodeBlock.of("$T.class", type.name()));
        return member.isSet() ? call(member.name(), CodeBlock.of("$T.of($L)", List.class, Code.list(literals))) : this;
    }

    CallChain duration(Member<String> member) {
        return member.isSet() ? call(member.name(), Code.duration(member.value())) : this;
    }

    <E extends Enum<E>> CallChain constant(Member<E> member) {
        E value = member.value();
        return member.isSet()
                ? call(member.name(), CodeBlock.of("$T.$L", value.getDeclaringClass(), value.name()))
                : this;
    }

    CodeBlock build() {
        return code.build();
    }
}
