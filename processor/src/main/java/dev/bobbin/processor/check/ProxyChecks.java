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
        if (proxy.source().element().getKind().isInterface()) {
            checks.report(Problem.PROXY_OF_INTERFACE, proxy.site(), label);
        } else if (proxy.interfaces().isEmpty()) {
            checks.report(Problem.PROXY_WITHOUT_INTERFACE, proxy.site(), label, facade);
        } else if (proxy.methods().stream().allMatch(method -> method.async() == null)) {
            checks.report(Problem.PROXY_WITHOUT_ASYNC, proxy.site(), label);
        }
        proxy.sealedInterfaces()
                .forEach(
                        name -> checks.report(Problem.PROXY_OF_SEALED, proxy.site(), checks.generated(), name, facade));
        if (proxy.name().packageName().isEmpty()) {
            proxy.hiddenNeighbours()
                    .forEach(name -> checks.report(Problem.PROXY_HIDES_TYPE, proxy.site(), checks.generated(), name));
        }
        for (Proxy.Method method : proxy.methods()) {
            AsyncMethod async = method.async();
            TypeName returns =
                    method.returns() instanceof ParameterizedTypeName generic ? generic.rawType() : method.returns();
            if (async != null && !SUPPLIED.contains(returns.withoutAnnotations())) {
                checks.report(
                        Problem.PROXY_RETURN_TYPE,
                        async.signature().site(),
                        method.signature().label(),
                        method.returns(),
                        checks.generated());
            }
        }
        checks.distinct(proxy.methods().stream().map(Proxy.Method::signature).toList(), Set.of());
    }
}
