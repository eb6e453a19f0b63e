package dev.bobbin.spring;

import dev.bobbin.Policy;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.Bobbin;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadFactory;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.task.SimpleAsyncTaskExecutorCustomizer;
import org.springframework.boot.task.SimpleAsyncTaskSchedulerCustomizer;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.event.SmartApplicationListener;
import org.springframework.core.env.ConfigurableEnvironment;

/** Builds a context's Bobbin from its beans and its environment, and keeps it in step with that environment. */
final class BobbinFactory implements SmartInitializingSingleton, SmartApplicationListener {
    private static final Log LOG = LogFactory.getLog(BobbinFactory.class);
    private static final String REFRESH_EVENT = "org.springframework.cloud.context.environment.EnvironmentChangeEvent";

    /**
     * A caller may hold a lock or a connection that the pool's tasks need, so its wait has to end. It ends before the 30
     * seconds for which HikariCP lets those tasks wait: each that failed would make room, and keep the caller going.
     */
    private static final Duration BLOCK_TIMEOUT = Duration.ofSeconds(20);

    private final ListableBeanFactory beans;
    private final ConfigurableEnvironment environment;
    private @Nullable Failures failures;

    // Guarded by this object's monitor. Null if the application has a Bobbin of its own.
    private @Nullable Bobbin bobbin;
    private Map<String, String> applied = Map.of();

    /** The notices that the log has had. Guarded likewise. */
    private final Set<String> noticed = new HashSet<>();

    BobbinFactory(ListableBeanFactory beans, ConfigurableEnvironment environment) {
        this.beans = beans;
        this.environment = environment;
    }

    Bobbin build() {
        TaskProperties properties = properties();
        Bobbin.Builder builder = Bobbin.builder()
                .ignoreEnvironment()
                .shutdownHook(false)
                .propagator(new ThreadContext())
                .poolDefaults(BobbinFactory::losingNothing)
                .poolDefaults(namingThreads(properties.threadNames()));
        if (Failures.areHandledIn(beans)) {
            failures = new Failures(beans);
            builder.failureHandler(failures);
        }
        beans.getBeanProvider(ContextPropagator.class).orderedStream().forEach(builder::propagator);
        beans.getBeanProvider(Bobbin.Customizer.class).orderedStream().forEach(builder::customize);
        Bobbin built = builder.settings(properties.settings()).build();
        synchronized (this) {
            bobbin = built;
            applied = properties.settings();
        }
        return built;
    }

    /**
     * Spring's queue takes everything, and its callers expect no rejection. Running the task on the caller would put it
     * in that caller's transaction, and only under load, so the caller waits instead.
     */
    private static PoolSpec losingNothing(PoolSpec spec) {
        return spec.policy(Policy.BLOCK).blockTimeout(BLOCK_TIMEOUT);
    }

    /** The factories are made once, since a refresh asks again and a running pool cannot change its own. */
    private static UnaryOperator<PoolSpec> namingThreads(Map<String, String> prefixes) {
        Map<String, ThreadFactory> factories = new HashMap<>();
        prefixes.forEach((pool, prefix) -> factories.put(pool, new NamedThreadFactory(prefix)));
        return spec -> {
            ThreadFactory factory = factories.get(spec.name());
            return factory == null ? spec : spec.threadFactory(factory);
        };
    }

    private TaskProperties properties() {
        return new TaskProperties(
                environment,
                EnvironmentSettings.read(environment),
                BootExecutors.replacedExecutor(beans),
                BootExecutors.replacedScheduler(beans));
    }

    private void explain(Bobbin built, TaskProperties properties) {
        warnOnce(properties.notices());
        for (ThreadPool pool : built.pools()) {
            String prefix = properties.threadNames().get(pool.name());
            if (prefix != null && pool.spec().threadFactory().isEmpty()) {
                LOG.warn("The thread-name-prefix " + Spelling.quote(prefix) + " has no effect, because pool "
                        + pool.name() + " is defined in code. Give its PoolSpec a threadFactory.");
            }
        }
        if (BootExecutors.replacedScheduler(beans)) {
            warnOfCustomizers(ThreadPoolTaskSchedulerCustomizer.class, SimpleAsyncTaskSchedulerCustomizer.class);
        }
        if (BootExecutors.replacedExecutor(beans)) {
            warnOfCustomizers(ThreadPoolTaskExecutorCustomizer.class, SimpleAsyncTaskExecutorCustomizer.class);
            PoolSpec io = built.pool(Pools.DEFAULT).spec();
            LOG.info("Spring's tasks run on Bobbin's pool io: " + limit(io.maxThreads()) + " threads, and a queue of "
                    + limit(io.queueCapacity()) + ". When it is full, "
                    + (io.policy() == Policy.BLOCK
                            ? "a caller waits for room, and is rejected after " + Durations.format(io.blockTimeout())
                            : "its policy is "
                                    + io.policy()
                                            .name()
                                            .toLowerCase(Locale.ROOT)
                                            .replace('_', '-'))
                    + ". Change that with bobbin.pool.io.max-threads, queue-capacity, policy and block-timeout.");
        }
    }

    private synchronized void warnOnce(List<String> notices) {
        notices.stream().filter(noticed::add).forEach(LOG::warn);
    }

    private static String limit(int limit) {
        return limit == Integer.MAX_VALUE ? "unbounded" : Integer.toString(limit);
    }

    private void warnOfCustomizers(Class<?>... types) {
        Stream.of(types)
                .flatMap(type -> Stream.of(beans.getBeanNamesForType(type, true, false)))
                .forEach(name ->
                        LOG.warn("The customizer " + Spelling.quote(name) + " has no effect on Bobbin's pools. A"
                                + " Bobbin.Customizer bean or bobbin.pool.* replaces it."));
    }

    @Override
    public void afterSingletonsInstantiated() {
        if (failures != null) {
            failures.resolve();
        }
        TaskProperties properties = properties();
        // Under lazy initialization, this lookup is what builds it.
        explain(beans.getBean(Bobbin.class), properties);
        Bobbin built;
        synchronized (this) {
            built = bobbin;
        }
        if (built != null) {
            // Only now, so that a listener may inject a facade.
            beans.getBeanProvider(PoolListener.class).orderedStream().forEach(built::addListener);
            return;
        }
        Map<String, String> ignored = new HashMap<>(properties.settings());
        ignored.keySet().removeIf(key -> !key.startsWith("bobbin."));
        if (!ignored.isEmpty()) {
            LOG.warn("The application defines its own Bobbin, so Spring's environment does not give it "
                    + new TreeSet<>(ignored.keySet()) + ". Replace that bean with a Bobbin.Customizer.");
        }
    }

    /** By name, so that Spring Cloud need not be there. */
    @Override
    public boolean supportsEventType(Class<? extends ApplicationEvent> type) {
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (level.getName().equals(REFRESH_EVENT)) {
                return true;
            }
        }
        return false;
    }

    /** Throws nothing, since that would keep the change from the listeners after this one. */
    @Override
    public synchronized void onApplicationEvent(ApplicationEvent event) {
        if (bobbin == null) {
            return;
        }
        try {
            TaskProperties properties = properties();
            warnOnce(properties.notices());
            Map<String, String> settings = properties.settings();
            if (!settings.equals(applied)) {
                bobbin.replaceSettings(settings);
                applied = settings;
                LOG.info("Bobbin's settings have been refreshed.");
            }
        } catch (RuntimeException e) {
            LOG.error(
                    "Bobbin keeps its settings as they were, because the refreshed ones are wrong. " + e.getMessage());
        }
    }
}
