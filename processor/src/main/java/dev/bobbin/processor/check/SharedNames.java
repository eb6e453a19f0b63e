package dev.bobbin.processor.check;

import dev.bobbin.processor.model.BreakerValues;
import dev.bobbin.processor.model.FailureType;
import dev.bobbin.processor.model.LimitValues;
import dev.bobbin.processor.model.Member;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.RoutedMethod;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.MethodRules;
import dev.bobbin.rules.Rates;
import dev.bobbin.rules.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Checks that the methods of a compilation which share a limit or a breaker by name declare it alike. It lasts over all
 * rounds, so it keeps no elements. The runtime checks the same for methods that are compiled apart.
 */
public final class SharedNames {
    private record Name(String annotation, String name) {}

    /** The first method to give a name, with the values that it gave. */
    private record First(String method, Map<String, Object> values) {}

    private final Map<Name, First> names = new HashMap<>();

    /** Remembers the names in a plan that has passed its other checks, and returns their clashes with earlier ones. */
    public List<Finding> check(Plan plan) {
        List<Finding> findings = new ArrayList<>();
        for (RoutedMethod method : plan.routes()) {
            LimitValues limit = method.resilience().limit();
            if (limit != null) {
                compare("Limit", limit.name(), method, values(limit)).ifPresent(findings::add);
            }
            BreakerValues breaker = method.resilience().breaker();
            if (breaker != null) {
                compare("CircuitBreaker", breaker.name(), method, values(breaker))
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    /** Texts are compared by what they mean, so "60/m" is "1/s". */
    private static Map<String, Object> values(LimitValues limit) {
        return Map.of(
                "concurrent", limit.concurrent().value(),
                "rate", limit.rate().isSet() ? Rates.intervalNanos(limit.rate().value()) : 0,
                "burst", limit.burst().value(),
                "queued", limit.queued().value());
    }

    private static Map<String, Object> values(BreakerValues breaker) {
        return Map.of(
                "failureRate", breaker.failureRate().value(),
                "window", breaker.window().value(),
                "openFor", Durations.parse(breaker.openFor().value()),
                "on", classNames(breaker.on()),
                "except", classNames(breaker.except()));
    }

    private static Set<String> classNames(Member<List<FailureType>> types) {
        return types.value().stream().map(type -> type.name().canonicalName()).collect(Collectors.toSet());
    }

    private Optional<Finding> compare(
            String annotation, Member<String> member, RoutedMethod method, Map<String, Object> members) {
        String name = MethodRules.name(member.value());
        if (name.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Object> values = new TreeMap<>(members);
        values.put("having a @LimitedBy parameter", method.hasLimitKey());
        String label = method.signature().label();
        First first = names.computeIfAbsent(new Name(annotation, name), unused -> new First(label, values));
        String differences = values.keySet().stream()
                .filter(key -> !Objects.equals(values.get(key), first.values().get(key)))
                .collect(Collectors.joining(", "));
        return differences.isEmpty()
                ? Optional.empty()
                : Optional.of(Problem.NAME_CLASH.at(
                        member.location(), label, first.method(), annotation, Spelling.quote(name), differences));
    }
}
