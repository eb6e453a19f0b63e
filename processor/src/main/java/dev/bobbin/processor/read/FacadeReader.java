package dev.bobbin.processor.read;

import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.AsyncValues;
import dev.bobbin.processor.model.Batch;
import dev.bobbin.processor.model.Conflict;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Resilience;
import dev.bobbin.processor.model.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Reads the async methods of a type. */
final class FacadeReader {
    private final ReadContext context;
    private final TypeElement type;
    private final Members members;
    private final RoutedMethods routed;

    FacadeReader(ReadContext context) {
        this.context = context;
        this.type = context.source().element();
        this.members = context.members();
        this.routed = new RoutedMethods(context);
    }

    Facade read() {
        List<AsyncMethod> methods = routed.async().stream().map(this::read).toList();
        AnnotationMirror onType = Annotations.find(type, Annotations.ASYNC);
        Ancestor self = Ancestor.self(type);
        return new Facade(
                context.source(),
                context.references(),
                methods,
                onType == null
                        ? null
                        : new AnnotationValues(onType, new Location(type, onType, null), context.copier()).async(),
                onType != null
                        && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                                .anyMatch(method -> new Declaration(method, self).takesTypeAnnotation()),
                routed.unusedAnnotations(),
                Annotations.has(type, Annotations.ASYNC_PROXY));
    }

    private AsyncMethod read(List<Declaration> method) {
        SignatureReader reader = context.signature(members.effective(method));
        List<Conflict> conflicts = new ArrayList<>();
        AsyncValues async = members.applicable(method, Annotations.ASYNC, reader.copier(), conflicts)
                .orElseThrow()
                .async();
        Returned returned = Returned.by(reader);
        Signature signature = reader.read();
        Resilience resilience = routed.resilience(method, reader, conflicts);
        Batch batch = members.applicable(method, Annotations.BATCHED, reader.copier(), conflicts)
                .map(values -> BatchReader.read(context.round(), reader, values.batched()))
                .orElse(null);
        return new AsyncMethod(
                signature,
                returned.kind(),
                routed.isOverloaded(signature),
                async,
                resilience,
                batch,
                routed.durable(method, reader, conflicts),
                conflicts,
                SpringAnnotations.applyingTo(method, members.hierarchy()),
                batch == null ? returned.name() : batch.elementResult(),
                keys(method, Annotations.ORDERED_BY),
                keys(method, Annotations.LIMITED_BY));
    }

    /** An override keeps an inherited key even when it has an {@code @Async} of its own: the key is part of the contract. */
    private List<AsyncMethod.Key> keys(List<Declaration> method, String annotation) {
        List<Declaration> keyed = method.stream()
                .filter(one -> !keysOf(one, annotation).isEmpty())
                .toList();
        Map<Integer, AsyncMethod.Key> keys = new TreeMap<>();
        members.nearest(keyed).forEach(one -> keysOf(one, annotation).forEach(key -> keys.put(key.index(), key)));
        return List.copyOf(keys.values());
    }

    private List<AsyncMethod.Key> keysOf(Declaration declaration, String annotation) {
        List<AsyncMethod.Key> keys = new ArrayList<>();
        List<? extends VariableElement> parameters = declaration.method().getParameters();
        for (int i = 0; i < parameters.size(); i++) {
            if (Annotations.has(parameters.get(i), annotation)) {
                keys.add(new AsyncMethod.Key(
                        i, Location.of(declaration.owner().element().equals(type) ? parameters.get(i) : type)));
            }
        }
        return keys;
    }
}
