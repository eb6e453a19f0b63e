package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.processor.model.AsyncValues;
import dev.bobbin.processor.model.BatchedValues;
import dev.bobbin.processor.model.BreakerValues;
import dev.bobbin.processor.model.FailureType;
import dev.bobbin.processor.model.LimitValues;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Member;
import dev.bobbin.processor.model.PoolValues;
import dev.bobbin.processor.model.ReferencedTypes;
import dev.bobbin.processor.model.RetryValues;
import dev.bobbin.processor.model.ScheduledValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/**
 * Reads one use of one of Bobbin's annotations into its record. A member whose value is not known yet gets its default,
 * and is noted as unresolved, so that the record is neither checked nor written.
 */
final class AnnotationValues {
    private final AnnotationMirror annotation;
    private final Location location;
    private final TypeCopier copier;

    /** Messages point at {@code location}, which for an inherited annotation is not where that was written. */
    AnnotationValues(AnnotationMirror annotation, Location location, TypeCopier copier) {
        this.annotation = annotation;
        this.location = location;
        this.copier = copier.at(location);
    }

    AsyncValues async() {
        return new AsyncValues(
                location,
                text("pool"),
                constant("policy", Policy.class),
                text("timeout"),
                integer("priority"),
                flag("awaitable"));
    }

    ScheduledValues scheduled() {
        return new ScheduledValues(
                location,
                text("pool"),
                text("fixedRate"),
                text("fixedDelay"),
                text("cron"),
                text("zone"),
                text("initialDelay"),
                text("timeout"));
    }

    RetryValues retry() {
        return new RetryValues(
                integer("attempts"),
                text("delay"),
                real("multiplier"),
                text("maxDelay"),
                real("jitter"),
                text("attemptTimeout"),
                failures("on"),
                failures("except"),
                text("recover"));
    }

    LimitValues limit() {
        return new LimitValues(
                location, text("name"), integer("concurrent"), text("rate"), integer("burst"), integer("queued"));
    }

    BreakerValues breaker() {
        return new BreakerValues(
                text("name"),
                real("failureRate"),
                integer("window"),
                text("openFor"),
                failures("on"),
                failures("except"));
    }

    BatchedValues batched() {
        return new BatchedValues(integer("maxSize"), text("maxDelay"));
    }

    Member<String> durableName() {
        return text("name");
    }

    List<Member<String>> generatedNames() {
        return Stream.of("facade", "proxy", "schedule", "customizer", "module")
                .map(this::text)
                .filter(Member::isSet)
                .toList();
    }

    PoolValues pool() {
        return new PoolValues(
                text("name"),
                constant("workload", Workload.class),
                flag("override"),
                integer("coreThreads"),
                integer("maxThreads"),
                real("waitRatio"),
                integer("queueCapacity"),
                integer("scheduleCapacity"),
                constant("queueOrder", QueueOrder.class),
                constant("growth", Growth.class),
                constant("policy", Policy.class),
                text("blockTimeout"),
                text("keepAlive"),
                flag("coreThreadsTimeOut"),
                flag("prestart"),
                flag("traceCallers"),
                integer("queueAlarm"),
                text("slowTaskAlarm"),
                text("stallAlarm"));
    }

    private Member<String> text(String name) {
        return member(name, String.class, text -> text);
    }

    private Member<Integer> integer(String name) {
        return member(name, Number.class, Number::intValue);
    }

    private Member<Double> real(String name) {
        return member(name, Number.class, Number::doubleValue);
    }

    private Member<Boolean> flag(String name) {
        return member(name, Boolean.class, flag -> flag);
    }

    private <E extends Enum<E>> Member<E> constant(String name, Class<E> type) {
        return member(
                name,
                VariableElement.class,
                constant -> Enum.valueOf(type, constant.getSimpleName().toString()));
    }

    private Member<List<FailureType>> failures(String name) {
        return member(name, Object.class, value -> {
            List<FailureType> types = new ArrayList<>();
            for (Object item : Annotations.items(value)) {
                if (item instanceof DeclaredType type && type.getKind() == TypeKind.DECLARED) {
                    types.add(failureType(copier.lookUp(type)));
                } else {
                    noteUnresolved(name);
                }
            }
            return types;
        });
    }

    private FailureType failureType(TypeElement type) {
        return new FailureType(
                copier.reference(type),
                Ancestor.self(type).hierarchy().stream()
                        .map(ancestor -> ClassName.get(ancestor.element()))
                        .collect(Collectors.toSet()));
    }

    private void noteUnresolved(String name) {
        copier.references().unresolved().add(new ReferencedTypes.Use("the value of " + name, location));
    }

    /** Reads a member whose value compilers give as an {@code R}. */
    private <R, T> Member<T> member(String name, Class<R> given, Function<R, T> convert) {
        AnnotationValue written = written(name).orElse(null);
        if (written != null) {
            Object value = written.getValue();
            if (given.isInstance(value) && !Annotations.isUnresolved(value)) {
                Location at = location.annotation() == null
                        ? location
                        : new Location(location.element(), annotation, written);
                return new Member<>(name, convert.apply(given.cast(value)), true, at);
            }
            noteUnresolved(name);
        }
        return new Member<>(name, convert.apply(given.cast(defaultOf(name))), false, location);
    }

    private Optional<AnnotationValue> written(String name) {
        return annotation.getElementValues().entrySet().stream()
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(name))
                .<AnnotationValue>map(entry -> entry.getValue())
                .findAny();
    }

    /** Only a pool's name has none, and the compiler itself reports that it is missing. */
    private Object defaultOf(String name) {
        return ElementFilter.methodsIn(Annotations.typeOf(annotation).getEnclosedElements()).stream()
                .filter(member -> member.getSimpleName().contentEquals(name))
                .findAny()
                .map(ExecutableElement::getDefaultValue)
                .map(AnnotationValue::getValue)
                .orElse("");
    }
}
