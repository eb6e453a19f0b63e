package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.ReturnKind;
import dev.bobbin.processor.model.RuntimeTypes;
import java.util.Objects;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * What a method returns.
 *
 * @param type the result, taken out of any stage or future; null if there is none, or if it is raw or has no bound
 * @param name the result as a type argument
 */
record Returned(ReturnKind kind, @Nullable ScopedType type, TypeName name) {
    static final ClassName VOID = ClassName.get(Void.class);

    static Returned by(SignatureReader method) {
        ScopedType returned = method.returnType();
        TypeCopier copier = method.copier();
        ReturnKind kind = kindOf(returned);
        return switch (kind) {
            case NOTHING -> new Returned(kind, null, VOID);
            case VALUE -> new Returned(kind, returned, copier.copy(returned).box());
            case STAGE, FUTURE -> {
                Ancestor future = Objects.requireNonNull(returned.supertype(
                        kind == ReturnKind.STAGE ? RuntimeTypes.COMPLETION_STAGE : RuntimeTypes.FUTURE));
                yield new Returned(kind, future.argument(0), copier.copyArgument(future, 0));
            }
        };
    }

    static ReturnKind kindOf(ScopedType returned) {
        if (returned.mirror().getKind() == TypeKind.VOID) {
            return ReturnKind.NOTHING;
        } else if (returned.supertype(RuntimeTypes.COMPLETION_STAGE) != null) {
            return ReturnKind.STAGE;
        }
        return returned.supertype(RuntimeTypes.FUTURE) != null ? ReturnKind.FUTURE : ReturnKind.VALUE;
    }

    boolean isVoid() {
        return name.withoutAnnotations().equals(VOID);
    }
}
