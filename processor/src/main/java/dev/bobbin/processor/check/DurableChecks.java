package dev.bobbin.processor.check;

import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.Durability;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.RoutedMethod;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.rules.MethodRules;
import dev.bobbin.rules.Spelling;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.ElementKind;

/** The rules of {@code @Durable}. */
final class DurableChecks {
    private DurableChecks() {}

    static void run(Plan plan, Checks checks) {
        Map<String, Signature> byStoredName = new HashMap<>();
        for (RoutedMethod method : plan.routes()) {
            Durability durable = method.durable();
            if (durable == null) {
                continue;
            }
            Signature signature = method.signature();
            checks.methodRule("Durable", durable.name(), MethodRules::name);
            signature(signature, durable, checks);
            if (method instanceof AsyncMethod async) {
                companions(async, checks);
            }
            String name = durable.storedName(plan.source(), signature);
            Signature other = byStoredName.putIfAbsent(name, signature);
            if (other != null) {
                checks.report(
                        Problem.DURABLE_NAME_SHARED,
                        signature.location(),
                        signature.label(),
                        other.label(),
                        Spelling.quote(name));
            }
        }
    }

    private static void signature(Signature method, Durability durable, Checks checks) {
        if (durable.givesResult()) {
            checks.report(Problem.DURABLE_RESULT, method.location(), method.label());
        }
        for (Durability.Unstorable one : durable.unstorable()) {
            checks.report(Problem.DURABLE_PARAMETER, method.location(), one.parameter(), method.label(), one.what());
        }
        boolean inherited = method.location().element().getKind() != ElementKind.METHOD;
        if (inherited && method.parameters().stream().anyMatch(one -> one.name().equals("arg0"))) {
            checks.report(Problem.DURABLE_WITHOUT_NAMES, method.location(), method.label());
        }
    }

    private static void companions(AsyncMethod method, Checks checks) {
        Signature signature = method.signature();
        if (method.async().awaitable().value()) {
            checks.report(Problem.DURABLE_AWAITABLE, signature.location(), signature.label());
        }
        if (!method.orderKeys().isEmpty()) {
            checks.report(Problem.DURABLE_ORDERED, method.orderKeys().get(0).location(), signature.label());
        }
        if (method.batch() != null) {
            checks.report(Problem.DURABLE_BATCHED, signature.location(), signature.label());
        }
    }
}
