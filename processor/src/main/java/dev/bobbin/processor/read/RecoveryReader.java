package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.Recovery;
import dev.bobbin.processor.model.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the method that the {@code recover} of a {@code @Retry} names, and compares it with the retried method. */
final class RecoveryReader {
    private static final ClassName THROWABLE = ClassName.get(Throwable.class);
    private static final Pattern ANNOTATION = Pattern.compile(" ?@[^\\s(]+(\\([^)]*\\))? ");

    private final ReadContext context;
    private final SignatureReader retried;
    private final Signature signature;
    private final Returned returned;

    RecoveryReader(ReadContext context, SignatureReader retried) {
        this.context = context;
        this.retried = retried;
        this.signature = retried.read();
        this.returned = Returned.by(retried);
    }

    Recovery read(String name) {
        Members members = context.members();
        List<Recovery.Match> matches = new ArrayList<>();
        for (List<Declaration> method : members.with(one -> one.name().equals(name))) {
            Declaration declaration = members.effective(method);
            // Reading a signature notes its types as ones that generated code names, so this comes first.
            if (erasureFits(declaration)) {
                match(context.signature(declaration)).ifPresent(matches::add);
            }
        }
        return new Recovery(matches, members.names(), returned.name());
    }

    private boolean erasureFits(Declaration candidate) {
        List<TypeName> erasure = candidate.erasure();
        int count = signature.erasure().size();
        if (erasure.size() != count + 1 || !erasure.subList(0, count).equals(signature.erasure())) {
            return false;
        }
        TypeMirror written = candidate.method().getParameters().get(count).asType();
        ScopedType cause = new ScopedType(written, candidate.owner().scope()).resolve();
        TypeKind kind = cause.mirror().getKind();
        return kind == TypeKind.ERROR || (kind == TypeKind.DECLARED && cause.supertype(THROWABLE) != null);
    }

    private Optional<Recovery.Match> match(SignatureReader reader) {
        Signature candidate = reader.read();
        for (int i = 0; i < signature.parameters().size(); i++) {
            boolean same = text(signature.parameters().get(i).type(), signature)
                    .equals(text(candidate.parameters().get(i).type(), candidate));
            if (!same && !isSubtype(retried.parameterType(i), reader.parameterType(i))) {
                return Optional.empty();
            }
        }
        Returned supplied = Returned.by(reader);
        boolean resultFits = text(supplied.name(), candidate).equals(text(returned.name(), signature))
                || (returned.name().withoutAnnotations().equals(ClassName.OBJECT) && !supplied.isVoid())
                || isSubtype(supplied.type(), returned.type());
        return Optional.of(new Recovery.Match(candidate, supplied.kind(), resultFits));
    }

    /**
     * A type without its annotations, and with the method's own variables numbered. The compiler would call two methods'
     * variables different types, and knows nothing of what inherited variables stand for.
     */
    private static String text(TypeName type, Signature method) {
        String text = ANNOTATION.matcher(type.toString()).replaceAll("").replace(" ", "");
        for (int i = 0; i < method.variables().size(); i++) {
            String variable = Pattern.quote(method.variables().get(i).name());
            text = text.replaceAll("(?<=^|[<,]|extends|super)" + variable + "(?=$|[>,\\[])", "#" + i);
        }
        return text;
    }

    private boolean isSubtype(@Nullable ScopedType one, @Nullable ScopedType other) {
        return one != null
                && other != null
                && context.round()
                        .isSubtype(one.resolve().mirror(), other.resolve().mirror());
    }
}
