package dev.bobbin.processor.check;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.bobbin.processor.model.BreakerValues;
import dev.bobbin.processor.model.FailureType;
import dev.bobbin.processor.model.LimitValues;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Member;
import dev.bobbin.processor.model.Recovery;
import dev.bobbin.processor.model.Resilience;
import dev.bobbin.processor.model.RetryValues;
import dev.bobbin.processor.model.RoutedMethod;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.MethodRules;
import dev.bobbin.rules.Rates;
import dev.bobbin.rules.Spelling;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** The rules of {@code @Retry}, {@code @Limit} and {@code @CircuitBreaker}, for async methods and jobs alike. */
final class ResilienceChecks {
    private static final String RETRY = "Retry";
    private static final String LIMIT = "Limit";
    private static final String BREAKER = "CircuitBreaker";
    private static final ClassName ERROR = ClassName.get(Error.class);
    private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z]\\w*\\.)+(?=\\p{Lu})");

    private final Checks checks;
    private final Signature method;

    private ResilienceChecks(Checks checks, Signature method) {
        this.checks = checks;
        this.method = method;
    }

    static void run(RoutedMethod method, Checks checks) {
        ResilienceChecks own = new ResilienceChecks(checks, method.signature());
        Resilience resilience = method.resilience();
        if (resilience.retry() != null) {
            own.retry(resilience.retry());
            if (resilience.recovery() != null) {
                own.recovery(resilience.retry().recover(), resilience.recovery());
            }
        }
        if (resilience.limit() != null) {
            own.limit(resilience.limit());
        }
        if (resilience.breaker() != null) {
            own.breaker(resilience.breaker());
        }
    }

    private void retry(RetryValues retry) {
        checks.methodRule(RETRY, retry.attempts(), MethodRules::attempts);
        checks.methodRule(RETRY, retry.multiplier(), MethodRules::multiplier);
        checks.methodRule(RETRY, retry.jitter(), MethodRules::jitter);
        Optional<Duration> delay = checks.parse(RETRY, retry.delay(), Durations::parse);
        Optional<Duration> maxDelay = checks.parse(RETRY, retry.maxDelay(), Durations::parse);
        if (delay.isPresent() && maxDelay.isPresent()) {
            checks.methodRule(RETRY, retry.delay(), unused -> MethodRules.delays(delay.get(), maxDelay.get()));
        }
        checks.positiveDuration(
                RETRY, retry.attemptTimeout(), "Every attempt would time out at once. Leave it out for no limit.");
        failures(RETRY, retry.on(), retry.except());
        for (FailureType type : retry.on().value()) {
            if (type.isA(ERROR)) {
                checks.report(
                        Problem.RETRY_OF_ERROR,
                        retry.on().location(),
                        type.name().simpleName());
            }
        }
    }

    private void recovery(Member<String> recover, Recovery recovery) {
        String name = recover.value().strip();
        Location at = recover.location();
        if (!recovery.methodNames().contains(name)) {
            String guess = Spelling.didYouMean(name, recovery.methodNames());
            checks.report(
                    Problem.NO_RECOVER_METHOD,
                    at,
                    method.label(),
                    Spelling.quote(name),
                    guess,
                    wanted(SourceVersion.isName(name) ? name : "recover", recovery));
        } else if (recovery.matches().isEmpty()) {
            checks.report(Problem.RECOVER_PARAMETERS, at, name, method.label(), wanted(name, recovery));
        } else if (recovery.matches().size() > 1) {
            checks.report(Problem.SEVERAL_RECOVER_METHODS, at, name, method.label());
        } else {
            Recovery.Match match = recovery.matches().get(0);
            checks.callable("The recover", match.signature());
            if (!match.resultFits()) {
                checks.report(Problem.RECOVER_RESULT, at, name, method.label(), wanted(name, recovery));
            }
        }
    }

    /** A declaration that would fit, as a user would write it. */
    private String wanted(String name, Recovery recovery) {
        TypeName result = recovery.result().withoutAnnotations();
        String variables = method.variables().isEmpty()
                ? ""
                : method.variables().stream().map(TypeVariableName::name).collect(Collectors.joining(", ", "<", "> "));
        String parameters = method.parameters().stream()
                .map(parameter -> parameter.type() + " " + parameter.name() + ", ")
                .collect(Collectors.joining());
        Object returns =
                result.equals(ClassName.get(Void.class)) ? "void" : result.isBoxedPrimitive() ? result.unbox() : result;
        return PACKAGE.matcher(variables + returns + " " + name + "(" + parameters + "Throwable cause)")
                .replaceAll("");
    }

    private void limit(LimitValues limit) {
        checks.methodRule(LIMIT, limit.name(), MethodRules::name);
        checks.methodRule(LIMIT, limit.concurrent(), MethodRules::concurrent);
        checks.methodRule(LIMIT, limit.burst(), MethodRules::burst);
        checks.methodRule(LIMIT, limit.queued(), MethodRules::queued);
        if (limit.rate().isSet()) {
            checks.parse(LIMIT, limit.rate(), Rates::intervalNanos);
        } else if (!limit.concurrent().isSet()) {
            checks.report(Problem.EMPTY_LIMIT, limit.location());
        } else if (limit.burst().isSet()) {
            checks.report(Problem.BURST_WITHOUT_RATE, limit.burst().location());
        }
    }

    private void breaker(BreakerValues breaker) {
        checks.methodRule(BREAKER, breaker.name(), MethodRules::name);
        checks.methodRule(BREAKER, breaker.failureRate(), MethodRules::failureRate);
        checks.methodRule(BREAKER, breaker.window(), MethodRules::window);
        checks.parse(BREAKER, breaker.openFor(), Durations::parse)
                .ifPresent(time ->
                        checks.methodRule(BREAKER, breaker.openFor(), unused -> MethodRules.positive("openFor", time)));
        failures(BREAKER, breaker.on(), breaker.except());
    }

    private void failures(String annotation, Member<List<FailureType>> on, Member<List<FailureType>> except) {
        if (on.value().isEmpty()) {
            checks.report(Problem.NO_FAILURES, on.location(), annotation);
        }
        for (FailureType included : on.value()) {
            for (FailureType excluded : except.value()) {
                if (included.isA(excluded.name())) {
                    checks.report(
                            Problem.EXCEPT_COVERS_ON,
                            except.location(),
                            annotation,
                            included.name().simpleName(),
                            excluded.name().simpleName());
                }
            }
        }
    }
}
