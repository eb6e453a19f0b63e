package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import dev.bobbin.processor.model.Durability;
import dev.bobbin.processor.model.Member;
import dev.bobbin.processor.model.ReturnKind;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Signature;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.BaseStream;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Reads whether the signature of a {@code @Durable} method can be stored. What only a value can show is left to run time. */
final class DurableReader {
    private static final List<Class<?>> STREAMS = List.of(
            BaseStream.class,
            InputStream.class,
            OutputStream.class,
            Reader.class,
            Writer.class,
            Iterator.class,
            Flow.Publisher.class);
    private static final List<Class<?>> FUTURES = List.of(Future.class, CompletionStage.class);

    private DurableReader() {}

    static Durability read(SignatureReader reader, Member<String> name) {
        Signature method = reader.read();
        List<Durability.Unstorable> unstorable = new ArrayList<>();
        for (int i = 0; i < method.parameters().size(); i++) {
            ScopedType type = reader.parameterType(i);
            String what = obstacle(type);
            if (what == null && type.erasure().equals(ClassName.OBJECT)) {
                what = "Object";
            }
            if (what != null) {
                unstorable.add(
                        new Durability.Unstorable(method.parameters().get(i).name(), what));
            }
        }
        return new Durability(name, givesResult(reader.returnType()), unstorable);
    }

    private static boolean givesResult(ScopedType returned) {
        Ancestor stage = returned.supertype(RuntimeTypes.COMPLETION_STAGE);
        if (stage == null) {
            return Returned.kindOf(returned) != ReturnKind.NOTHING;
        }
        ScopedType result = stage.argument(0);
        return result == null || !result.erasure().equals(Returned.VOID);
    }

    private static @Nullable String obstacle(ScopedType written) {
        ScopedType type = written.resolve();
        TypeMirror mirror = type.mirror();
        return switch (mirror.getKind()) {
            case TYPEVAR -> "a type variable";
            case ARRAY -> obstacle(type.with(((ArrayType) mirror).getComponentType()));
            case WILDCARD -> {
                TypeMirror bound = ((WildcardType) mirror).getExtendsBound();
                yield bound == null ? null : obstacle(type.with(bound));
            }
            case DECLARED -> obstacle(type, (DeclaredType) mirror);
            default -> null;
        };
    }

    private static @Nullable String obstacle(ScopedType type, DeclaredType declared) {
        if (isAny(type, STREAMS)) {
            return "a stream";
        } else if (isAny(type, FUTURES)) {
            return "a future";
        } else if (isAny(type, List.of(Class.class))) {
            return "a class";
        } else if (Annotations.has(declared.asElement(), FunctionalInterface.class.getName())) {
            return "a function";
        }
        return declared.getTypeArguments().stream()
                .map(argument -> obstacle(type.with(argument)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static boolean isAny(ScopedType type, List<Class<?>> kinds) {
        return kinds.stream().anyMatch(kind -> type.supertype(ClassName.get(kind)) != null);
    }
}
