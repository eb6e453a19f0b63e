package dev.bobbin.processor.check;

import dev.bobbin.processor.model.ClassNames;
import dev.bobbin.processor.model.Conflict;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Member;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.Pools;
import dev.bobbin.processor.model.Proxy;
import dev.bobbin.processor.model.RoutedMethod;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import dev.bobbin.processor.model.SpringAnnotation;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.MethodRules;
import dev.bobbin.rules.Spelling;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Checks a plan. Holds the rules that several kinds of plan share, and collects the findings of all. */
public final class Checks {
    /** A constructor has 255 slots, of which the instance and the target take two. */
    private static final int MAX_POOLS = 253;

    private final Plan plan;
    private final Source source;
    private final Set<Finding> findings = new LinkedHashSet<>();

    private Checks(Plan plan) {
        this.plan = plan;
        this.source = plan.source();
    }

    /** Everything that is wrong with a plan whose types and constants have all resolved. */
    public static List<Finding> of(Plan plan) {
        Checks checks = new Checks(plan);
        checks.run();
        return List.copyOf(checks.findings);
    }

    private void run() {
        Location type = Location.of(source.element());
        if (!source.libraries().runtime()) {
            report(Problem.NO_RUNTIME, type, generated());
        }
        chosenNames();
        if (plan instanceof Pools pools) {
            PoolChecks.run(pools, this);
            return;
        }
        if (source.element().getKind() == ElementKind.ANNOTATION_TYPE) {
            report(Problem.ANNOTATION_TYPE, type, source.label());
            return;
        }
        plan.references().hidden().forEach(use -> report(Problem.HIDDEN_TYPE, use.location(), generated(), use.name()));
        selfInjection();
        if (!(plan instanceof Proxy)) {
            DurableChecks.run(plan, this);
        }
        if (plan instanceof Facade facade) {
            FacadeChecks.run(facade, this);
        } else if (plan instanceof Proxy proxy) {
            ProxyChecks.run(proxy, this);
        } else if (plan instanceof Schedule schedule) {
            ScheduleChecks.run(schedule, this);
        }
    }

    void report(Problem problem, Location location, Object... details) {
        findings.add(problem.at(location, details));
    }

    String generated() {
        return plan.name().simpleName();
    }

    private void chosenNames() {
        ClassNames names = source.generated();
        for (Member<String> chosen : names.chosen()) {
            if (!ClassNames.isValid(chosen)) {
                report(Problem.BAD_CLASS_NAME, chosen.location(), chosen.name(), Spelling.quote(chosen.value()));
            } else if (names.isUsedTwice(chosen)) {
                report(
                        Problem.CLASS_NAME_TWICE,
                        chosen.location(),
                        chosen.value().strip(),
                        source.label());
            }
        }
    }

    private void selfInjection() {
        if (!source.libraries().dagger() || !source.injectable()) {
            return;
        }
        for (VariableElement point : source.injected()) {
            // Until it is generated, the type has only the name that was written.
            String written = point.asType().toString();
            if (written.equals(generated()) || written.equals(plan.name().canonicalName())) {
                report(Problem.SELF_INJECTION, Location.of(point), source.label(), generated());
            }
        }
    }

    /** The generated class can call the method, and knows with which settings. */
    void method(String annotation, RoutedMethod method) {
        Signature signature = method.signature();
        callable("@" + annotation, signature);
        for (Conflict conflict : method.conflicts()) {
            report(
                    Problem.CONFLICTING_SETTINGS,
                    signature.location(),
                    source.label(),
                    signature.name(),
                    conflict.annotation(),
                    String.join(" and ", conflict.types()));
        }
        SpringAnnotation spring = method.spring();
        if (spring != null) {
            report(Problem.BOTH_FRAMEWORKS, spring.location(), signature.label(), annotation, spring.name());
        }
        ResilienceChecks.run(method, this);
    }

    /** The generated class can call the method. Messages begin with its role, such as {@code @Async}. */
    void callable(String role, Signature method) {
        if (method.modifiers().contains(Modifier.PRIVATE)) {
            report(Problem.PRIVATE_METHOD, method.location(), role, method.label(), generated());
        } else if (!method.callable()) {
            report(Problem.PROTECTED_METHOD, method.location(), role, method.label(), generated(), source.label());
        }
        if (method.modifiers().contains(Modifier.STATIC)) {
            report(Problem.STATIC_METHOD, method.location(), role, method.label(), generated());
        }
        if (method.suspends()) {
            report(Problem.SUSPEND_FUNCTION, method.location(), role, method.label());
        }
    }

    /** No two methods of the generated class, its factory included, have one erasure. */
    void distinct(List<Signature> methods, Set<String> ofObject) {
        Map<String, String> taken = new HashMap<>();
        ofObject.forEach(descriptor -> taken.put(descriptor, "the method of Object"));
        taken.put("create" + List.of(source.name(), RuntimeTypes.BOBBIN), "the static create method");
        for (Signature method : methods) {
            String other = taken.putIfAbsent(method.descriptor(), method.label() + ", which has the same erasure,");
            if (other != null) {
                report(Problem.RESERVED_SIGNATURE, method.location(), method.label(), other, generated());
            }
        }
    }

    void poolCount(List<String> pools) {
        if (pools.size() > MAX_POOLS) {
            report(Problem.TOO_MANY_POOLS, Location.of(source.element()), generated(), pools.size(), source.label());
        }
    }

    /** Parses a text member, if it was written. Returns the result, unless the text is invalid. */
    <T> Optional<T> parse(String annotation, Member<String> member, Function<String, T> parser) {
        try {
            return member.written() ? Optional.of(parser.apply(member.value())) : Optional.empty();
        } catch (IllegalArgumentException e) {
            report(Problem.BAD_VALUE, member.location(), annotation, member.name(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Applies a rule that the runtime shares to a member, if it is set. The prefix goes before the rule's message. */
    <T> void rule(String prefix, Member<T> member, Consumer<T> rule) {
        try {
            if (member.isSet()) {
                rule.accept(member.value());
            }
        } catch (IllegalArgumentException e) {
            report(Problem.BROKEN_RULE, member.location(), prefix + e.getMessage());
        }
    }

    /** Applies one of the {@link MethodRules}, whose messages do not name the annotation. */
    <T> void methodRule(String annotation, Member<T> member, Consumer<T> rule) {
        rule("@" + annotation + ": ", member, rule);
    }

    /** The member is empty or a duration. */
    Optional<Duration> duration(String annotation, Member<String> member) {
        return member.isSet() ? parse(annotation, member, Durations::parse) : Optional.empty();
    }

    /** The member is empty or a duration above zero. */
    void positiveDuration(String annotation, Member<String> member, String advice) {
        if (duration(annotation, member).filter(Duration::isZero).isPresent()) {
            report(Problem.ZERO_DURATION, member.location(), annotation, member.name(), advice);
        }
    }
}
