package dev.bobbin.processor.read;

import dev.bobbin.processor.model.Conflict;
import dev.bobbin.processor.model.Durability;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Resilience;
import dev.bobbin.processor.model.RetryValues;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.UnusedAnnotation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Finds the async and scheduled methods of a type, and reads what the two kinds have in common. */
final class RoutedMethods {
    private final ReadContext context;
    private final Members members;
    private final List<List<Declaration>> async;
    private final List<List<Declaration>> scheduled;
    private final Map<String, Long> routesByName;

    RoutedMethods(ReadContext context) {
        this.context = context;
        this.members = context.members();
        this.async = members.with(one -> one.annotated(Annotations.ASYNC) != null);
        this.scheduled = members.with(one -> one.annotated(Annotations.SCHEDULED) != null);
        this.routesByName = Stream.concat(async.stream(), scheduled.stream())
                .collect(Collectors.groupingBy(method -> method.get(0).name(), Collectors.counting()));
    }

    /** Each async method, as the list of its declarations. */
    List<List<Declaration>> async() {
        return async;
    }

    /** Each scheduled method, as the list of its declarations. */
    List<List<Declaration>> scheduled() {
        return scheduled;
    }

    boolean isOverloaded(Signature method) {
        return routesByName.getOrDefault(method.name(), 0L) > 1;
    }

    /** Adds to {@code conflicts} each annotation about which the method's supertypes disagree. */
    Resilience resilience(List<Declaration> method, SignatureReader reader, List<Conflict> conflicts) {
        TypeCopier copier = reader.copier();
        RetryValues retry = members.applicable(method, Annotations.RETRY, copier, conflicts)
                .map(AnnotationValues::retry)
                .orElse(null);
        return new Resilience(
                retry,
                retry != null && retry.recover().isSet()
                        ? new RecoveryReader(context, reader)
                                .read(retry.recover().value().strip())
                        : null,
                members.applicable(method, Annotations.LIMIT, copier, conflicts)
                        .map(AnnotationValues::limit)
                        .orElse(null),
                members.applicable(method, Annotations.CIRCUIT_BREAKER, copier, conflicts)
                        .map(AnnotationValues::breaker)
                        .orElse(null));
    }

    /** Adds to {@code conflicts} likewise. */
    @Nullable
    Durability durable(List<Declaration> method, SignatureReader reader, List<Conflict> conflicts) {
        return members.applicable(method, Annotations.DURABLE, reader.copier(), conflicts)
                .map(values -> DurableReader.read(reader, values.durableName()))
                .orElse(null);
    }

    /** The annotations on the type, its methods and its parameters that apply to none of these methods. */
    List<UnusedAnnotation> unusedAnnotations() {
        TypeElement type = context.source().element();
        Set<Element> ownAsync = declaredIn(type, async);
        Set<Element> ownRouted = new HashSet<>(ownAsync);
        ownRouted.addAll(declaredIn(type, scheduled));
        List<UnusedAnnotation> unused = new ArrayList<>();
        for (String annotation : Annotations.RESILIENCE) {
            if (ownRouted.stream().allMatch(method -> Annotations.has(method, annotation))) {
                addIfPresent(type, List.of(annotation), unused);
            }
        }
        for (Element member : type.getEnclosedElements()) {
            if (member instanceof ExecutableElement executable && !ownAsync.contains(member)) {
                addIfPresent(member, List.of(Annotations.BATCHED), unused);
                executable.getParameters().forEach(parameter -> addIfPresent(parameter, Annotations.KEYS, unused));
                if (!ownRouted.contains(member)) {
                    addIfPresent(member, Annotations.RESILIENCE, unused);
                    addIfPresent(member, List.of(Annotations.DURABLE), unused);
                }
            }
        }
        return unused;
    }

    private static Set<Element> declaredIn(TypeElement type, List<List<Declaration>> methods) {
        return methods.stream()
                .map(method -> method.get(0))
                .filter(nearest -> nearest.owner().element().equals(type))
                .map(Declaration::method)
                .collect(Collectors.toSet());
    }

    private static void addIfPresent(Element element, List<String> annotations, List<UnusedAnnotation> unused) {
        for (String name : annotations) {
            AnnotationMirror annotation = Annotations.find(element, name);
            if (annotation != null) {
                unused.add(new UnusedAnnotation(
                        Annotations.simpleName(annotation), new Location(element, annotation, null)));
            }
        }
    }
}
