package dev.bobbin.spring;

import dev.bobbin.Policy;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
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

    /** As long as it takes. */
    private static final Duration PATIENCE = Duration.ofDays(36_500);

    private final ListableBeanFactory beans;
    private final ConfigurableEnvironment environment;
    private @Nullable Failures failures;

    // Guarded by this object's monitor. Null if the application has a Bobbin of its own.
    private @Nullable Bobbin bobbin;
    private Map<String, String> applied = Map.of();

    /** The letters that begin the keys of each pool whose declaration has a policy. */
    private final Set<String> withOwnPolicy = new HashSet<>();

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
                .define(losingNothing(PoolSpec.cpu("cpu")))
                .define(named(losingNothing(PoolSpec.io(Pools.DEFAULT)), properties));
        if (properties.threadNames().containsKey(TaskProperties.SCHEDULING_POOL)) {
            builder.define(named(PoolSpec.io(TaskProperties.SCHEDULING_POOL), properties));
        }
        if (Failures.areHandledIn(beans)) {
            failures = new Failures(beans);
            builder.failureHandler(failures);
        }
        beans.getBeanProvider(ContextPropagator.class).orderedStream().forEach(builder::propagator);
        beans.getBeanProvider(Bobbin.Customizer.class).orderedStream().forEach(builder::customize);
        Bobbin built = builder.settings(properties.settings()).build();
        synchronized (this) {
            bobbin = built;
            built.pools().stream()
                    .filter(pool -> pool.spec().policy() != Policy.ABORT)
                    .filter(pool -> !isGiven(properties, "bobbin.pool." + pool.name() + ".policy"))
                    .forEach(pool -> withOwnPolicy.add(Spelling.normalize("bobbin.pool." + pool.name())));
            applied = properties.settings();
            apply(built, properties);
        }
        explain(built, properties);
        return built;
    }

    /**
     * Spring's queue takes everything, and its callers expect no rejection. Running the task on the caller would put it
     * in that caller's transaction, and only under load, so the caller waits instead.
     */
    private static PoolSpec losingNothing(PoolSpec spec) {
        return spec.policy(Policy.BLOCK).blockTimeout(PATIENCE);
    }

    /** Gives the pools that settings define the same policy, and returns whether anything has changed. */
    private boolean apply(Bobbin target, TaskProperties properties) {
        Map<String, String> settings = new HashMap<>(properties.settings());
        List<String> given = settings.keySet().stream().map(Spelling::normalize).toList();
        for (String key : properties.settings().keySet()) {
            String start = key.replaceFirst("(?i)work[-_]?load$", "");
            String pool = Spelling.normalize(start);
            if (!start.equals(key)
                    && pool.startsWith("bobbinpool")
                    && !withOwnPolicy.contains(pool)
                    && !given.contains(pool + "policy")) {
                settings.put(start + "policy", "block");
                if (!given.contains(pool + "blocktimeout")) {
                    settings.put(start + "block-timeout", PATIENCE.toString());
                }
            }
        }
        if (settings.equals(applied)) {
            return false;
        }
        target.replaceSettings(settings);
        applied = settings;
        return true;
    }

    private static boolean isGiven(TaskProperties properties, String key) {
        return properties.settings().keySet().stream()
                .map(Spelling::normalize)
                .anyMatch(Spelling.normalize(key)::equals);
    }

    private static PoolSpec named(PoolSpec spec, TaskProperties properties) {
        String prefix = properties.threadNames().get(spec.name());
        return prefix == null ? spec : spec.threadFactory(new NamedThreadFactory(prefix));
    }

    private TaskProperties properties() {
        return new TaskProperties(
                environment,
                EnvironmentSettings.read(environment),
                BootExecutors.replacedExecutor(beans),
                BootExecutors.replacedScheduler(beans));
    }

    private void explain(Bobbin built, TaskProperties properties) {
        properties.notices().forEach(LOG::warn);
        properties.threadNames().forEach((pool, prefix) -> {
            if (built.pool(pool).spec().threadFactory().isEmpty()) {
                LOG.warn("The thread-name-prefix " + Spelling.quote(prefix) + " has no effect, because pool " + pool
                        + " is defined in code. Give its PoolSpec a threadFactory.");
            }
        });
        if (BootExecutors.replacedScheduler(beans)) {
            warnOfCustomizers(ThreadPoolTaskSchedulerCustomizer.class, SimpleAsyncTaskSchedulerCustomizer.class);
        }
        if (BootExecutors.replacedExecutor(beans)) {
            warnOfCustomizers(ThreadPoolTaskExecutorCustomizer.class, SimpleAsyncTaskExecutorCustomizer.class);
            PoolSpec io = built.pool(Pools.DEFAULT).spec();
            LOG.info("Spring's tasks run on Bobbin's pool io: " + limit(io.maxThreads()) + " threads, and a queue of "
                    + limit(io.queueCapacity()) + ". When it is full, "
                    + (io.policy() == Policy.BLOCK
                            ? "a caller waits for room"
                            : "its policy is "
                                    + io.policy()
                                            .name()
                                            .toLowerCase(Locale.ROOT)
                                            .replace('_', '-'))
                    + ". Change that with bobbin.pool.io.max-threads, queue-capacity and policy.");
        }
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
        Bobbin built;
        synchronized (this) {
            built = bobbin;
        }
        if (built != null) {
            // Only now, so that a listener may inject a facade.
            beans.getBeanProvider(PoolListener.class).orderedStream().forEach(built::addListener);
            return;
        }
        Map<String, String> ignored = new HashMap<>(properties().settings());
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
            if (apply(bobbin, properties())) {
                LOG.info("Bobbin's settings have been refreshed.");
            }
        } catch (RuntimeException e) {
            LOG.error(
                    "Bobbin keeps its settings as they were, because the refreshed ones are wrong. " + e.getMessage());
        }
    }
}
