package dev.bobbin.spring;

import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Sends the calls of one of Spring's {@code @Async} methods along a {@link Route}, as a facade would. So they have the
 * method's name in failures, meters and settings, and a returned {@code CompletableFuture} holds no thread. What the
 * caller sees is as in Spring: a rejection is thrown, and a future's failure is in a {@link CompletionException}.
 */
final class AsyncMethod extends Dispatcher implements MethodInterceptor {
    private final Method method;
    private final BobbinTaskExecutor executor;
    private final AsyncRules rules;
    private final boolean returnsFuture;
    private final Route route;

    AsyncMethod(Method method, RouteBuilder named, BobbinTaskExecutor executor, AsyncRules rules) {
        this.method = method;
        this.executor = executor;
        this.rules = rules;
        this.returnsFuture = method.getReturnType() != void.class;
        this.route = (returnsFuture ? named.returnsStage() : named).to(this, 0);
    }

    /** Whether the method returns nothing, or what a route's future can stand for. */
    static boolean canRoute(Method method) {
        Class<?> returned = method.getReturnType();
        return returned == void.class || returned == Future.class || returned == CompletableFuture.class;
    }

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) {
        Body body = new Body(invocation);
        Callable<@Nullable Object> task = executor.decorate(body);
        if (!returnsFuture) {
            try {
                route.execute(0, task);
                return null;
            } catch (RejectedExecutionException e) {
                throw BobbinTaskExecutor.rejection(e);
            }
        }
        CompletableFuture<@Nullable Object> future = route.submit(0, task);
        if (future.isCompletedExceptionally() && !body.started) {
            throwIfRejected(future);
        }
        return future;
    }

    private static void throwIfRejected(CompletableFuture<@Nullable Object> failed) {
        if (failed.handle((result, failure) -> failure).join() instanceof RejectedExecutionException rejection) {
            throw BobbinTaskExecutor.rejection(rejection);
        }
    }

    @Override
    protected @Nullable Object run(
            int id, long m, long n, @Nullable Object task, @Nullable Object b, @Nullable Object c) throws Exception {
        return ((Callable<?>) Objects.requireNonNull(task)).call();
    }

    /** Bobbin takes one wrapper off the failure of a returned stage, so this one is given two. */
    private static CompletableFuture<?> failingAsInSpring(CompletableFuture<?> returned) {
        if (returned.isDone() && !returned.isCompletedExceptionally()) {
            return returned;
        }
        return returned.exceptionally(failure -> {
            throw new CompletionException(BobbinTaskExecutor.wrapped(failure));
        });
    }

    private final class Body implements Callable<@Nullable Object> {
        private final MethodInvocation invocation;

        /** Read only once the call's future is complete, which publishes it. */
        boolean started;

        Body(MethodInvocation invocation) {
            this.invocation = invocation;
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The route waits for it.
        public @Nullable Object call() throws Exception {
            started = true;
            try {
                Object result = invocation.proceed();
                if (result instanceof CompletableFuture<?> stage) {
                    return failingAsInSpring(stage);
                }
                return result instanceof Future<?> plain ? CompletableFuture.completedFuture(await(plain)) : null;
            } catch (Throwable failure) {
                if (returnsFuture) {
                    throw BobbinTaskExecutor.wrapped(failure);
                }
                if (rules.handler() != null) {
                    rules.handle(failure, method, invocation.getArguments());
                    Failures.markHandled(failure);
                }
                // Thrown even so, for the pool to count.
                ReflectionUtils.rethrowException(failure);
                return null;
            }
        }
    }
}
