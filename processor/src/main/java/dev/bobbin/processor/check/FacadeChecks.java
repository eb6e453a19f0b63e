package dev.bobbin.processor.check;

import com.palantir.javapoet.ArrayTypeName;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.AsyncValues;
import dev.bobbin.processor.model.Batch;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.UnusedAnnotation;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.MethodRules;
import dev.bobbin.rules.PoolRules;
import java.util.List;
import javax.lang.model.element.Element;

/** The rules of {@code @Async}, {@code @OrderedBy}, {@code @LimitedBy} and {@code @Batched}. */
final class FacadeChecks {
    private static final String ASYNC = "Async";
    private static final String BATCHED = "Batched";

    private FacadeChecks() {}

    static void run(Facade facade, Checks checks) {
        AsyncValues onType = facade.typeAnnotation();
        if (onType != null) {
            settings(onType, checks);
            // A bare @Async on a subclass does no harm, but settings there would be taken to change what it inherits.
            if (!facade.typeAnnotationApplies() && (facade.methods().isEmpty() || onType.hasMembers())) {
                checks.report(
                        Problem.NO_ASYNC_METHODS,
                        onType.location(),
                        facade.source().label());
            }
        }
        for (AsyncMethod method : facade.methods()) {
            checks.method(ASYNC, method);
            settings(method.async(), checks);
            keys("OrderedBy", method.orderKeys(), method, checks);
            keys("LimitedBy", method.limitKeys(), method, checks);
            if (method.batch() != null) {
                batch(method.signature(), method.batch(), checks);
            } else if (method.hasLimitKey()
                    && method.resilience().limit() == null
                    && method.resilience().breaker() == null) {
                checks.report(
                        Problem.UNUSED_LIMIT_KEY,
                        method.limitKeys().get(0).location(),
                        method.signature().label());
            }
        }
        facade.unusedAnnotations().forEach(annotation -> unused(annotation, checks));
        checks.distinct(facade.methods().stream().map(AsyncMethod::entry).toList(), Signature.OBJECT_METHODS);
        checks.poolCount(facade.pools());
    }

    private static void settings(AsyncValues async, Checks checks) {
        checks.parse(ASYNC, async.pool(), PoolRules::name);
        checks.positiveDuration(
                ASYNC, async.timeout(), "Every call would time out at once. Leave it out for no limit.");
    }

    private static void unused(UnusedAnnotation annotation, Checks checks) {
        Location location = annotation.location();
        Element element = location.element();
        if (annotation.name().equals(BATCHED)) {
            checks.report(Problem.UNUSED_BATCHED, location, element.getSimpleName());
            return;
        }
        Problem problem = switch (element.getKind()) {
            case PARAMETER -> Problem.UNUSED_KEY;
            case METHOD -> Problem.UNUSED_ON_METHOD;
            default -> Problem.UNUSED_ON_TYPE;
        };
        checks.report(problem, location, annotation.name(), element.getSimpleName());
    }

    private static void keys(String annotation, List<AsyncMethod.Key> keys, AsyncMethod method, Checks checks) {
        Signature signature = method.signature();
        if (keys.size() > 1) {
            checks.report(Problem.SEVERAL_KEYS, keys.get(1).location(), signature.label(), annotation);
        }
        for (AsyncMethod.Key key : keys) {
            if (method.batch() != null) {
                checks.report(Problem.KEYED_BATCH, key.location(), signature.label(), annotation);
            } else if (signature.erasure().get(key.index()) instanceof ArrayTypeName) {
                checks.report(
                        Problem.ARRAY_KEY,
                        key.location(),
                        annotation,
                        signature.parameters().get(key.index()).name(),
                        signature.label());
            }
        }
    }

    private static void batch(Signature method, Batch batch, Checks checks) {
        checks.methodRule(BATCHED, batch.values().maxSize(), MethodRules::maxSize);
        checks.parse(BATCHED, batch.values().maxDelay(), Durations::parse);
        if (batch.takes() == Batch.Takes.SOMETHING_ELSE) {
            checks.report(Problem.BATCH_PARAMETERS, method.location(), method.label());
        } else if (!method.variables().isEmpty()) {
            checks.report(Problem.GENERIC_BATCH, method.location(), method.label());
        } else if (batch.gives() == Batch.Gives.SOMETHING_ELSE) {
            checks.report(Problem.BATCH_RESULT, method.location(), method.label());
        } else if (batch.gives() == Batch.Gives.MAP_OF_OTHER_KEYS) {
            checks.report(
                    Problem.BATCH_MAP_KEYS,
                    method.location(),
                    method.label(),
                    batch.entry().parameters().get(0).type());
        }
    }
}
