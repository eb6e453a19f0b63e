package dev.bobbin.spring;

import dev.bobbin.pool.Failure;
import dev.bobbin.pool.FailureHandler;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.util.function.SingletonSupplier;

/**
 * The Bobbin's failure handler. It passes on to the application's {@link FailureHandler} bean, or else logs, whatever an
 * {@link AsyncUncaughtExceptionHandler} has not already been given.
 */
final class Failures implements FailureHandler {
    /** A {@code void} call's failure is reported by the thread that ran it, straight after. */
    private static final ThreadLocal<WeakReference<Throwable>> HANDLED = new ThreadLocal<>();

    /** Looked up late, so that a handler may inject a facade. */
    private final SingletonSupplier<FailureHandler> handler;

    Failures(ListableBeanFactory beans) {
        handler = SingletonSupplier.of(
                () -> beans.getBeanProvider(FailureHandler.class).getIfAvailable(() -> Failures::log));
    }

    /** Without a handler of either kind, Bobbin's own reporting serves. */
    static boolean areHandledIn(ListableBeanFactory beans) {
        return Stream.of(FailureHandler.class, AsyncUncaughtExceptionHandler.class, AsyncConfigurer.class)
                .flatMap(type -> Stream.of(beans.getBeanNamesForType(type, true, false)))
                .anyMatch(name -> !name.equals("applicationTaskExecutorAsyncConfigurer"));
    }

    static void markHandled(Throwable failure) {
        HANDLED.set(new WeakReference<>(failure));
    }

    /** Looks the handler up, which fails if there are several, and could not be done while beans are being destroyed. */
    void resolve() {
        handler.obtain();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void handle(Failure failure) {
        WeakReference<Throwable> handled = HANDLED.get();
        HANDLED.remove();
        Throwable cause = failure.cause();
        if (handled != null && handled.get() == cause) {
            return;
        }
        @Nullable Throwable inner = cause instanceof CompletionException ? cause.getCause() : null;
        handler.obtain().handle(inner == null ? failure : new Failure(failure.pool(), failure.task(), inner));
    }

    private static void log(Failure failure) {
        LogFactory.getLog("dev.bobbin")
                .error(failure.task() + " failed on pool " + failure.pool() + ".", failure.cause());
    }
}
