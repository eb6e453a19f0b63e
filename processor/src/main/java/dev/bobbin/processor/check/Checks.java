package dev.bobbin.processor.check;

import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Mark;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.Pools;
import dev.bobbin.processor.model.Proxy;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Site;
import dev.bobbin.processor.model.Source;
import dev.bobbin.rules.Durations;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Checks a plan. Holds the rules that several products share, and collects the findings of all. */
public final class Checks {
    /** A constructor has 255 slots, of which the instance and the target take two. */
    private static final int MOST_POOLS = 253;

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
        Site type = Site.of(source.element());
        if (!source.libraries().runtime()) {
            report(Problem.NO_RUNTIME, type, generated());
        }
        if (plan instanceof Pools pools) {
            PoolChecks.run(pools, this);
            return;
        }
        if (source.element().getKind() == ElementKind.ANNOTATION_TYPE) {
            report(Problem.ANNOTATION_TYPE, type, source.label());
            return;
        }
        plan.mentions().hidden().forEach(use -> report(Problem.HIDDEN_TYPE, use.site(), generated(), use.name()));
        selfInjection();
        if (plan instanceof Facade facade) {
            FacadeChecks.run(facade, this);
        } else if (plan instanceof Proxy proxy) {
            ProxyChecks.run(proxy, this);
        } else if (plan instanceof Schedule schedule) {
            ScheduleChecks.run(schedule, this);
        }
    }

    void report(Problem problem, Site site, Object... details) {
        findings.add(problem.at(site, details));
    }

    String generated() {
        return plan.name().simpleName();
    }

    private void selfInjection() {
        if (!source.libraries().dagger() || !source.injectable()) {
            return;
        }
        for (VariableElement point : source.injected()) {
            // Until it is generated, the type has only the name that was written.
            String written = point.asType().toString();
            if (written.equals(generated()) || written.equals(plan.name().canonicalName())) {
                report(Problem.SELF_INJECTION, Site.of(point), source.label(), generated());
            }
        }
    }

    /** The generated class can call the method, and knows with which settings. */
    void method(String annotation, Signature method, List<String> rivals) {
        if (method.modifiers().contains(Modifier.PRIVATE)) {
            report(Problem.PRIVATE_METHOD, method.site(), annotation, method.label(), generated());
        } else if (!method.callable()) {
            report(Problem.PROTECTED_METHOD, method.site(), annotation, method.label(), generated(), source.label());
        }
        if (method.modifiers().contains(Modifier.STATIC)) {
            report(Problem.STATIC_METHOD, method.site(), annotation, method.label(), generated());
        }
        if (!rivals.isEmpty()) {
            report(
                    Problem.RIVAL_SETTINGS,
                    method.site(),
                    source.label(),
                    method.name(),
                    annotation,
                    String.join(" and ", rivals));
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
                report(Problem.RESERVED_SIGNATURE, method.site(), method.label(), other, generated());
            }
        }
    }

    void poolCount(List<String> pools) {
        if (pools.size() > MOST_POOLS) {
            report(Problem.TOO_MANY_POOLS, Site.of(source.element()), generated(), pools.size(), source.label());
        }
    }

    /** Applies one of the shared rules to a text member, if it was written. Returns what the rule made of it. */
    <T> Optional<T> value(String annotation, Mark mark, String member, Function<String, T> rule) {
        try {
            return mark.values().containsKey(member) ? Optional.of(rule.apply(mark.text(member))) : Optional.empty();
        } catch (IllegalArgumentException e) {
            report(Problem.BAD_VALUE, mark.site(member), annotation, member, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** The member is empty or a duration. */
    Optional<Duration> duration(String annotation, Mark mark, String member) {
        return mark.has(member) ? value(annotation, mark, member, Durations::parse) : Optional.empty();
    }

    /** The member is empty or a duration above zero. */
    void positiveDuration(String annotation, Mark mark, String member, String advice) {
        if (duration(annotation, mark, member).filter(Duration::isZero).isPresent()) {
            report(Problem.ZERO_DURATION, mark.site(member), annotation, member, advice);
        }
    }
}
