package dev.bobbin.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.AsyncValues;
import dev.bobbin.processor.model.Batch;
import dev.bobbin.processor.model.BreakerValues;
import dev.bobbin.processor.model.Durability;
import dev.bobbin.processor.model.LimitValues;
import dev.bobbin.processor.model.Recovery;
import dev.bobbin.processor.model.Resilience;
import dev.bobbin.processor.model.RetryValues;
import dev.bobbin.processor.model.ReturnKind;
import dev.bobbin.processor.model.RoutedMethod;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.ScheduledValues;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the expression that declares a method to the runtime and makes its route. */
final class RouteWriter {
    private final Source source;
    private final Map<String, String> pools;

    /** Takes the identifier of each pool. */
    RouteWriter(Source source, Map<String, String> pools) {
        this.source = source;
        this.pools = pools;
    }

    /** The route of an async method, where {@code end} names its dispatcher and its number there. */
    CodeBlock write(AsyncMethod method, CodeBlock end) {
        AsyncValues async = method.async();
        CallChain route =
                start(method).constant(async.policy()).literal(async.priority()).duration(async.timeout());
        resilience(method.resilience(), route);
        if (method.batch() != null) {
            route.call("batched", batch(method.batch()));
        }
        route.callIf(!method.orderKeys().isEmpty(), "orderedByKey").callIf(method.hasLimitKey(), "limitedByKey");
        return finish(method, route, end);
    }

    /** The route of a job, where {@code end} names its dispatcher and its number there. */
    CodeBlock write(Schedule.Job job, CodeBlock end) {
        ScheduledValues scheduled = job.scheduled();
        CallChain route = start(job)
                .duration(scheduled.fixedRate())
                .duration(scheduled.fixedDelay())
                .text(scheduled.cron())
                .text(scheduled.zone())
                .duration(scheduled.initialDelay())
                .duration(scheduled.timeout());
        resilience(job.resilience(), route);
        return finish(job, route, end);
    }

    private CallChain start(RoutedMethod method) {
        Signature signature = method.signature();
        CallChain route = CallChain.multiline(CodeBlock.of(
                "new $T($L, $S, $S, $S)",
                RuntimeTypes.ROUTE_BUILDER,
                pools.get(method.pool()),
                source.name().packageName(),
                source.label(),
                signature.name()));
        Stream<CodeBlock> types = signature.erasure().stream().map(type -> CodeBlock.of("$S", type.toString()));
        return method.overloaded() ? route.call("overload", Code.list(types)) : route;
    }

    private static CodeBlock finish(RoutedMethod method, CallChain route, CodeBlock end) {
        route.callIf(method.returns() == ReturnKind.STAGE, "returnsStage");
        Durability durable = method.durable();
        return durable == null
                ? route.call("to", end).build()
                : route.call("toDurable", CodeBlock.of("$L, $L", end, durable(method, durable)))
                        .build();
    }

    private static CodeBlock durable(RoutedMethod method, Durability durable) {
        CallChain options = CallChain.nested(RuntimeTypes.DURABLE_OPTIONS).text(durable.name());
        List<ParameterSpec> parameters = method.signature().parameters();
        for (int i = 0; i < parameters.size(); i++) {
            ParameterSpec parameter = parameters.get(i);
            CodeBlock type = Signature.isPlain(parameter.type())
                    ? CodeBlock.of("$T.class", method.signature().erasure().get(i))
                    : CodeBlock.of("new $T<$T>() {}.type()", RuntimeTypes.TYPE_TOKEN, parameter.type());
            options.call("parameter", CodeBlock.of("$S, $L", parameter.name(), type));
        }
        if (method instanceof AsyncMethod async && async.hasLimitKey()) {
            options.call(
                    "limitedBy", CodeBlock.of("$L", async.limitKeys().get(0).index()));
        }
        return options.build();
    }

    private static void resilience(Resilience resilience, CallChain route) {
        if (resilience.retry() != null) {
            route.call("retry", retry(resilience.retry(), resilience.recovery()));
        }
        if (resilience.breaker() != null) {
            route.call("circuitBreaker", breaker(resilience.breaker()));
        }
        if (resilience.limit() != null) {
            route.call("limit", limit(resilience.limit()));
        }
    }

    private static CodeBlock retry(RetryValues retry, @Nullable Recovery recovery) {
        CallChain options = CallChain.nested(RuntimeTypes.RETRY_OPTIONS)
                .literal(retry.attempts())
                .duration(retry.delay())
                .literal(retry.multiplier())
                .duration(retry.maxDelay())
                .literal(retry.jitter())
                .duration(retry.attemptTimeout())
                .classes(retry.on())
                .classes(retry.except());
        if (recovery != null) {
            Recovery.Match method = recovery.matches().get(0);
            options.call(
                    method.returns() == ReturnKind.STAGE ? "recoverWithStage" : "recover",
                    CodeBlock.of("$S", method.signature().name()));
        }
        return options.build();
    }

    private static CodeBlock breaker(BreakerValues breaker) {
        return CallChain.nested(RuntimeTypes.BREAKER_OPTIONS)
                .text(breaker.name())
                .literal(breaker.failureRate())
                .literal(breaker.window())
                .duration(breaker.openFor())
                .classes(breaker.on())
                .classes(breaker.except())
                .build();
    }

    private static CodeBlock limit(LimitValues limit) {
        return CallChain.nested(RuntimeTypes.LIMIT_OPTIONS)
                .text(limit.name())
                .literal(limit.concurrent())
                .text(limit.rate())
                .literal(limit.burst())
                .literal(limit.queued())
                .build();
    }

    private static CodeBlock batch(Batch batch) {
        return CallChain.nested(RuntimeTypes.BATCH_OPTIONS)
                .call("on", CodeBlock.of("target"))
                .literal(batch.values().maxSize())
                .duration(batch.values().maxDelay())
                .callIf(batch.takes() == Batch.Takes.SET, "takesSet")
                .callIf(batch.gives() == Batch.Gives.LIST, "givesList")
                .callIf(batch.gives() == Batch.Gives.MAP, "givesMap")
                .build();
    }
}
