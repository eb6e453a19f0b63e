package dev.bobbin.spring;

import java.lang.reflect.Method;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.scheduling.annotation.AnnotationAsyncExecutionInterceptor;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.util.function.SingletonSupplier;

/**
 * Spring's own interceptor, and so its rules for choosing a method's executor, with two more: a name may be a pool's,
 * and the last resort is the default pool instead of a thread for each call. It runs the calls that are not Bobbin's.
 */
final class AsyncRules extends AnnotationAsyncExecutionInterceptor {
    private final ListableBeanFactory beans;
    private final Pools pools;
    private final SingletonSupplier<AsyncUncaughtExceptionHandler> handler;

    AsyncRules(ListableBeanFactory beans) {
        super(null);
        this.beans = beans;
        this.pools = new Pools(beans);
        SingletonSupplier<AsyncConfigurer> configurer = SingletonSupplier.of(
                () -> beans.getBeanProvider(AsyncConfigurer.class).getIfAvailable(() -> new AsyncConfigurer() {}));
        this.handler = new SingletonSupplier<>(
                () -> configurer.obtain().getAsyncUncaughtExceptionHandler(),
                () -> beans.getBeanProvider(AsyncUncaughtExceptionHandler.class).getIfUnique());
        configure(() -> configurer.obtain().getAsyncExecutor(), handler);
        setBeanFactory(beans);
    }

    /** The executor of a method, if that is one of Bobbin's pools. */
    @Nullable
    BobbinTaskExecutor poolOf(Method method) {
        return determineAsyncExecutor(method) instanceof BobbinTaskExecutor pool ? pool : null;
    }

    /** The application's handler for the failures of {@code void} methods, if it has one. */
    @Nullable
    AsyncUncaughtExceptionHandler handler() {
        return handler.get();
    }

    /** Passes a failure to that handler. What the handler throws is logged. */
    void handle(Throwable failure, Method method, Object[] arguments) throws Exception {
        handleError(failure, method, arguments);
    }

    @Override
    protected @Nullable Executor findQualifiedExecutor(@Nullable BeanFactory factory, String name) {
        return pools.beanOrPool(
                name, () -> Objects.requireNonNull(super.findQualifiedExecutor(factory, name)), pool -> pool);
    }

    @Override
    protected @Nullable Executor getDefaultExecutor(@Nullable BeanFactory factory) {
        Executor found = super.getDefaultExecutor(factory);
        // Spring takes a lone TaskExecutor before the name, and the scheduler may be there only because of the starter.
        if (found instanceof BobbinTaskScheduler && BootExecutors.replacedScheduler(beans)) {
            return beans.containsBean(DEFAULT_TASK_EXECUTOR_BEAN_NAME)
                    ? beans.getBean(DEFAULT_TASK_EXECUTOR_BEAN_NAME, Executor.class)
                    : pools.executor(Pools.DEFAULT);
        }
        boolean lastResort = found instanceof SimpleAsyncTaskExecutor
                && beans.getBeanProvider(Executor.class).stream().noneMatch(found::equals);
        return lastResort ? pools.executor(Pools.DEFAULT) : found;
    }

    /** Spring 6 casts the executor for a method that returns a {@code ListenableFuture}, which its adapter allows. */
    @Override
    protected @Nullable Object doSubmit(Callable<Object> task, AsyncTaskExecutor executor, Class<?> returnType) {
        return super.doSubmit(
                task,
                executor instanceof BobbinTaskExecutor ? new TaskExecutorAdapter(executor) : executor,
                returnType);
    }
}
