package dev.bobbin.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes an {@code XxxAsync}: for each method, a route that is resolved once and a line that sends a call along it. */
final class FacadeWriter {
    private FacadeWriter() {}

    static TypeSpec write(Facade facade) {
        Source source = facade.source();
        Map<String, String> pools = Names.ofPools(facade.pools());
        TypeSpec.Builder type = Code.wrapperClass(facade)
                .addJavadoc("Calls the asynchronous methods of {@link $T} on their pools.\n", source.name())
                .addField(source.type(), "target", Modifier.PRIVATE, Modifier.FINAL);
        MethodSpec.Builder constructor = Code.routingConstructor(source, pools);

        Names names = Names.inside(facade);
        Dispatchers dispatchers = new Dispatchers(names);
        RouteWriter routes = new RouteWriter(source, pools);
        List<MethodSpec> methods = new ArrayList<>();
        for (AsyncMethod method : facade.methods()) {
            String name = method.signature().name();
            String route = names.take(name, "Route");
            CodeBlock end = dispatchers.add(method, constructor);
            type.addField(
                    method.durable() == null ? RuntimeTypes.ROUTE : RuntimeTypes.DURABLE_ROUTE,
                    route,
                    Modifier.PRIVATE,
                    Modifier.FINAL);
            constructor.addStatement("this.$L = $L", route, routes.write(method, end));
            MethodSpec.Builder entry = dispatch(method, name, method.awaitable(), route)
                    .addJavadoc(
                            summary(method),
                            source.name(),
                            name,
                            Code.types(method.signature().declaredErasure()));
            if (method.signature().modifiers().contains(Modifier.PUBLIC)) {
                entry.addModifiers(Modifier.PUBLIC);
            }
            methods.add(entry.build());
            String unawaited = facade.entryForProxy(method);
            if (!unawaited.equals(name)) {
                methods.add(dispatch(method, unawaited, false, route)
                        .addJavadoc("For the proxy, which has nowhere to put a future.\n")
                        .build());
            }
        }
        return type.addMethod(constructor.build())
                .addMethod(Code.factory(facade, facade.pools()))
                .addMethods(methods)
                .addTypes(dispatchers.write())
                .build();
    }

    private static String summary(AsyncMethod method) {
        if (method.durable() != null) {
            return "Stores a call of {@link $T#$L($L)}, which then runs at least once.\n";
        }
        return method.batch() == null
                ? "Calls {@link $T#$L($L)} asynchronously.\n"
                : "Adds one element to a batch for {@link $T#$L($L)}.\n";
    }

    private static MethodSpec.Builder dispatch(AsyncMethod method, String name, boolean awaitable, String route) {
        Signature signature = method.entry();
        Slots slots = new Slots(signature.parameters(), method.durable() != null);
        MethodSpec.Builder entry = Code.copy(signature, name);
        if (method.durable() != null) {
            return entry.addStatement("$L.send($L)", Code.field(route, signature), slots.packArray());
        }
        CodeBlock send = method.orderKeys().isEmpty() && method.limitKeys().isEmpty()
                ? CodeBlock.of("($L)", slots.pack())
                : CodeBlock.of(
                        "Keyed($L,$W$L,$W$L)",
                        key(method.orderKeys(), signature),
                        key(method.limitKeys(), signature),
                        slots.packAll());
        return awaitable
                ? entry.returns(ParameterizedTypeName.get(RuntimeTypes.COMPLETABLE_FUTURE, method.result()))
                        .addStatement("return $L.submit$L", Code.field(route, signature), send)
                : entry.addStatement("$L.execute$L", Code.field(route, signature), send);
    }

    private static String key(List<AsyncMethod.Key> keys, Signature signature) {
        return keys.isEmpty()
                ? "null"
                : signature.parameters().get(keys.get(0).index()).name();
    }
}
