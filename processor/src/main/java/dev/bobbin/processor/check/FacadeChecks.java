package dev.bobbin.processor.check;

import com.palantir.javapoet.ArrayTypeName;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Mark;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.rules.PoolRules;

/** The rules of {@code @Async} and {@code @OrderedBy}. */
final class FacadeChecks {
    private static final String ASYNC = "Async";

    private FacadeChecks() {}

    static void run(Facade facade, Checks checks) {
        Mark onType = facade.typeMark();
        if (onType != null) {
            settings(onType, checks);
            // A bare @Async on a subclass does no harm, but settings there would be taken to change what it inherits.
            if (!facade.typeMarkApplies()
                    && (facade.methods().isEmpty() || !onType.values().isEmpty())) {
                checks.report(
                        Problem.NO_ASYNC_METHODS, onType.site(), facade.source().label());
            }
        }
        for (AsyncMethod method : facade.methods()) {
            checks.method(ASYNC, method.signature(), method.rivals());
            settings(method.mark(), checks);
            keys(method, checks);
        }
        facade.strayKeys()
                .forEach(site ->
                        checks.report(Problem.STRAY_KEY, site, site.element().getSimpleName()));
        checks.distinct(facade.methods().stream().map(AsyncMethod::signature).toList(), Signature.OBJECT_METHODS);
        checks.poolCount(facade.pools());
    }

    private static void settings(Mark mark, Checks checks) {
        checks.value(ASYNC, mark, "pool", PoolRules::name);
        checks.positiveDuration(
                ASYNC, mark, "timeout", "Every call would time out at once. Leave it out for no limit.");
    }

    private static void keys(AsyncMethod method, Checks checks) {
        Signature signature = method.signature();
        if (method.keys().size() > 1) {
            checks.report(Problem.SEVERAL_KEYS, method.keys().get(1).site(), signature.label());
        }
        for (AsyncMethod.Key key : method.keys()) {
            if (signature.erasure().get(key.index()) instanceof ArrayTypeName) {
                checks.report(
                        Problem.ARRAY_KEY,
                        key.site(),
                        signature.parameters().get(key.index()).name(),
                        signature.label());
            }
        }
    }
}
