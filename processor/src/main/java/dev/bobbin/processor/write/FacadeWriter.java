package dev.bobbin.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.Policy;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Mark;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes an {@code XxxAsync}: a route per method, resolved once, and a call object per invocation. */
final class FacadeWriter {
    private FacadeWriter() {}

    static TypeSpec write(Facade facade) {
        Source source = facade.source();
        Map<String, String> pools = Names.ofPools(facade.pools());
        TypeSpec.Builder type = Code.generatedClass(facade, facade.name())
                .addJavadoc("Calls the asynchronous methods of {@link $T} on their pools.\n", source.name())
                .addTypeVariables(source.variables())
                .addField(source.type(), "target", Modifier.PRIVATE, Modifier.FINAL);
        MethodSpec.Builder constructor =
                Code.constructor(source, pools).addStatement("this.target = $L", Code.realTarget(source));

        Set<String> reserved = new HashSet<>(facade.mentions().names());
        reserved.addAll(List.of(RuntimeTypes.STAGE_CALL.simpleName(), RuntimeTypes.FUTURE_CALL.simpleName()));
        Names names = new Names(reserved);
        DispatcherWriter dispatcher = new DispatcherWriter(facade.name().nestedClass(names.take("Methods", "")));
        CodeBlock.Builder routes = CodeBlock.builder();
        List<MethodSpec> methods = new ArrayList<>();
        for (AsyncMethod method : facade.methods()) {
            String name = method.signature().name();
            String route;
            Function<MethodSpec.Builder, CodeBlock> call;
            if (dispatcher.canServe(method)) {
                route = names.take(name, "Endpoint");
                type.addField(RuntimeTypes.ENDPOINT, route, Modifier.PRIVATE, Modifier.FINAL);
                routes.addStatement("this.$L = $L", route, route(source, method, pools, dispatcher.serve(method)));
                call = unused -> DispatcherWriter.call(route, method.signature());
            } else {
                route = names.take(name, "Route");
                type.addField(RuntimeTypes.ROUTE, route, Modifier.PRIVATE, Modifier.FINAL);
                routes.addStatement("this.$L = $L", route, route(source, method, pools, null));
                CallWriter own = new CallWriter(source, method, facade.name().nestedClass(callName(name, names)));
                type.addType(own.write());
                call = own::instantiate;
            }
            MethodSpec.Builder entry = dispatch(method, name, method.awaitable(), route, call)
                    .addJavadoc(
                            "Calls {@link $T#$L($L)} asynchronously.\n",
                            source.name(),
                            name,
                            Code.types(method.signature().declaredErasure()));
            if (method.signature().modifiers().contains(Modifier.PUBLIC)) {
                entry.addModifiers(Modifier.PUBLIC);
            }
            methods.add(entry.build());
            String twin = facade.entryForProxy(method);
            if (!twin.equals(name)) {
                methods.add(dispatch(method, twin, false, route, call)
                        .addJavadoc("For the proxy, which has nowhere to put a future.\n")
                        .build());
            }
        }
        dispatcher.addTo(type, constructor);
        return type.addMethod(constructor.addCode(routes.build()).build())
                .addMethod(Code.factory(facade, facade.pools()))
                .addMethods(methods)
                .build();
    }

    /** The name becomes part of a file's, so it keeps to what every file system and locale can hold. */
    private static String callName(String method, Names names) {
        boolean portable = method.length() <= 80 && method.chars().allMatch(c -> c < 128);
        return names.take(portable ? Names.capitalize(method) : "Method", "Call");
    }

    private static CodeBlock route(
            Source source, AsyncMethod method, Map<String, String> pools, @Nullable CodeBlock end) {
        Mark mark = method.mark();
        CodeBlock.Builder route = CodeBlock.builder()
                .add("$T.of($L, $S", RuntimeTypes.ROUTE, pools.get(mark.pool()), Code.task(source, method.signature()));
        String policy = mark.text("policy", Policy.POOL_DEFAULT.name());
        if (!policy.equals(Policy.POOL_DEFAULT.name())) {
            route.add(",$W$L", Code.constant(Policy.class, policy));
        }
        route.add(")");
        if (mark.integer("priority") != 0) {
            route.add("\n.withPriority($L)", Integer.toString(mark.integer("priority")));
        }
        if (mark.has("timeout")) {
            route.add("\n.withTimeout($L)", Code.duration(mark.text("timeout")));
        }
        if (end != null) {
            route.add(mark.integer("priority") != 0 || mark.has("timeout") ? "\n$L" : "$Z$L", end);
        }
        return route.build();
    }

    private static MethodSpec.Builder dispatch(
            AsyncMethod method,
            String name,
            boolean awaitable,
            String route,
            Function<MethodSpec.Builder, CodeBlock> call) {
        Signature signature = method.signature();
        MethodSpec.Builder entry = Code.copy(signature, name);
        CodeBlock arguments = call.apply(entry);
        for (AsyncMethod.Key key : method.keys()) {
            arguments =
                    CodeBlock.of("$L,$W$N", arguments, signature.parameters().get(key.index()));
        }
        return awaitable
                ? entry.returns(ParameterizedTypeName.get(RuntimeTypes.COMPLETABLE_FUTURE, method.result()))
                        .addStatement("return $L.submit($L)", Code.field(route, signature), arguments)
                : entry.addStatement("$L.execute($L)", Code.field(route, signature), arguments);
    }
}
