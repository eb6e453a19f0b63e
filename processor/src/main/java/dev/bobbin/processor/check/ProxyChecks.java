package dev.bobbin.processor.check;

import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.Proxy;
import dev.bobbin.processor.model.RuntimeTypes;
import java.util.Set;

/** The rules of {@code @AsyncProxy}. */
final class ProxyChecks {
    private static final Set<TypeName> SUPPLIED =
            Set.of(TypeName.VOID, RuntimeTypes.FUTURE, RuntimeTypes.COMPLETION_STAGE, RuntimeTypes.COMPLETABLE_FUTURE);

    private ProxyChecks() {}

    static void run(Proxy proxy, Checks checks) {
        String label = proxy.source().label();
        String facade = proxy.facade().name().simpleName();
        boolean idle = proxy.methods().stream().allMatch(method -> method.async() == null);
        if (proxy.source().element().getKind().isInterface()) {
            checks.report(Problem.PROXY_OF_INTERFACE, proxy.location(), label);
        } else if (idle && !proxy.sealedInterfaces().isEmpty()) {
            checks.report(
                    Problem.PROXY_OF_SEALED,
                    proxy.location(),
                    checks.generated(),
                    proxy.sealedInterfaces().get(0),
                    facade);
        } else if (proxy.interfaces().isEmpty()) {
            checks.report(Problem.PROXY_WITHOUT_INTERFACE, proxy.location(), label, facade);
        } else if (idle) {
            checks.report(Problem.PROXY_WITHOUT_ASYNC, proxy.location(), label);
        }
        if (proxy.name().packageName().isEmpty()) {
            proxy.shadowedTypes()
                    .forEach(name ->
                            checks.report(Problem.PROXY_HIDES_TYPE, proxy.location(), checks.generated(), name));
        }
        for (Proxy.Method method : proxy.methods()) {
            AsyncMethod async = method.async();
            TypeName returns =
                    method.returns() instanceof ParameterizedTypeName generic ? generic.rawType() : method.returns();
            if (async != null && async.batch() != null) {
                checks.report(
                        Problem.PROXY_OF_BATCH,
                        async.signature().location(),
                        async.signature().label(),
                        checks.generated(),
                        facade);
            } else if (async != null && async.durable() != null && !returns.equals(TypeName.VOID)) {
                checks.report(
                        Problem.PROXY_OF_DURABLE,
                        async.signature().location(),
                        async.signature().label(),
                        checks.generated(),
                        facade);
            } else if (async != null && !SUPPLIED.contains(returns.withoutAnnotations())) {
                checks.report(
                        Problem.PROXY_RETURN_TYPE,
                        async.signature().location(),
                        method.signature().label(),
                        method.returns(),
                        checks.generated());
            }
        }
        checks.distinct(proxy.methods().stream().map(Proxy.Method::signature).toList(), Set.of());
    }
}
