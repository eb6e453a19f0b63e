package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.AsyncMethod.Returns;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Site;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads the async methods of a type. */
final class FacadeReader {
    private final Reading reading;
    private final TypeElement type;
    private final Members members;

    FacadeReader(Reading reading) {
        this.reading = reading;
        this.type = reading.source().element();
        this.members = reading.members();
    }

    Facade read() {
        List<AsyncMethod> methods = new ArrayList<>();
        Set<Element> strayKeys = new LinkedHashSet<>(declaredKeys(type));
        for (List<Declaration> method : members.with(one -> one.annotated(Annotations.ASYNC) != null)) {
            methods.add(read(method));
            method.get(0).method().getParameters().forEach(strayKeys::remove);
        }
        AnnotationMirror onType = Annotations.find(type, Annotations.ASYNC);
        Ancestor self = Ancestor.self(type);
        return new Facade(
                reading.source(),
                reading.mentions(),
                methods,
                onType == null ? null : Annotations.mark(onType, new Site(type, onType, null), reading.mentions()),
                onType != null
                        && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                                .anyMatch(method -> new Declaration(method, self).takesTypeAnnotation()),
                strayKeys.stream().map(Site::of).toList(),
                Annotations.has(type, Annotations.ASYNC_PROXY));
    }

    /** The {@code @OrderedBy} parameters of the type's own methods and constructors. */
    static List<VariableElement> declaredKeys(TypeElement type) {
        List<VariableElement> keys = new ArrayList<>();
        for (Element member : type.getEnclosedElements()) {
            if (member instanceof ExecutableElement executable) {
                for (VariableElement parameter : executable.getParameters()) {
                    if (Annotations.has(parameter, Annotations.ORDERED_BY)) {
                        keys.add(parameter);
                    }
                }
            }
        }
        return keys;
    }

    private AsyncMethod read(List<Declaration> method) {
        SignatureReader reader = reading.signature(members.effective(method));
        Members.Governing governing = members.governing(method, Annotations.ASYNC, reading.mentions());
        Outcome outcome = outcome(reader.returnType(), reader.copier());
        return new AsyncMethod(
                reader.read(), governing.mark(), governing.rivals(), outcome.returns(), outcome.result(), keys(method));
    }

    /** An override keeps an inherited key even when it has an {@code @Async} of its own: order is part of the contract. */
    private List<AsyncMethod.Key> keys(List<Declaration> method) {
        List<Declaration> keyed =
                method.stream().filter(one -> !keysOf(one).isEmpty()).toList();
        Map<Integer, AsyncMethod.Key> keys = new TreeMap<>();
        members.nearest(keyed).forEach(one -> keysOf(one).forEach(key -> keys.put(key.index(), key)));
        return List.copyOf(keys.values());
    }

    private List<AsyncMethod.Key> keysOf(Declaration declaration) {
        List<AsyncMethod.Key> keys = new ArrayList<>();
        List<? extends VariableElement> parameters = declaration.method().getParameters();
        for (int i = 0; i < parameters.size(); i++) {
            if (Annotations.has(parameters.get(i), Annotations.ORDERED_BY)) {
                keys.add(new AsyncMethod.Key(
                        i, Site.of(declaration.owner().element().equals(type) ? parameters.get(i) : type)));
            }
        }
        return keys;
    }

    private record Outcome(Returns returns, TypeName result) {}

    private static Outcome outcome(ScopedType returned, TypeCopier copier) {
        if (returned.mirror().getKind() == TypeKind.VOID) {
            return new Outcome(Returns.NOTHING, ClassName.get(Void.class));
        }
        Ancestor stage = supertype(returned, RuntimeTypes.COMPLETION_STAGE);
        if (stage != null) {
            return new Outcome(Returns.STAGE, resultOf(stage, copier));
        }
        Ancestor future = supertype(returned, RuntimeTypes.FUTURE);
        if (future != null) {
            return new Outcome(Returns.FUTURE, resultOf(future, copier));
        }
        return new Outcome(Returns.VALUE, copier.copy(returned).box());
    }

    private static @Nullable Ancestor supertype(ScopedType written, ClassName wanted) {
        ScopedType type = written.resolve();
        Stream<@Nullable Ancestor> candidates = switch (type.mirror().getKind()) {
            case DECLARED ->
                Ancestor.of(type, false).lineage().stream()
                        .filter(ancestor ->
                                ancestor.element().getQualifiedName().contentEquals(wanted.canonicalName()));
            case TYPEVAR -> type.bounds().stream().map(bound -> supertype(bound, wanted));
            default -> Stream.empty();
        };
        return candidates.filter(Objects::nonNull).findFirst().orElse(null);
    }

    private static TypeName resultOf(Ancestor future, TypeCopier copier) {
        ScopedType result =
                future.scope().get(future.element().getTypeParameters().get(0));
        if (result == null) {
            copier.mentions().warnings().add("unchecked");
            return ClassName.OBJECT;
        }
        ScopedType resolved = result.resolve();
        if (resolved.mirror().getKind() == TypeKind.WILDCARD) {
            TypeMirror bound = ((WildcardType) resolved.mirror()).getExtendsBound();
            return bound == null ? ClassName.OBJECT : copier.copy(resolved.with(bound));
        }
        return result.capturesWildcard() ? ClassName.OBJECT : copier.copy(result);
    }
}
