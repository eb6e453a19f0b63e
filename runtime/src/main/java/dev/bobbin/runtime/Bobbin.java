package dev.bobbin.runtime;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.MethodStats;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.driver.ManualScheduler;
import dev.bobbin.runtime.durable.DurableStore;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.group.PoolGroup;
import dev.bobbin.runtime.inspect.Inspector;
import dev.bobbin.runtime.management.FlightEvents;
import dev.bobbin.runtime.management.Jmx;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.resilience.Guards;
import dev.bobbin.runtime.settings.ConsoleSettings;
import dev.bobbin.runtime.settings.Settings;
import dev.bobbin.snapshot.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Owns an application's pools and their one timer. It always has the pools {@code cpu} and {@code io}.
 *
 * <p>Threads start on demand. A Bobbin keeps the JVM up while it has work or a schedule and no longer, and drains its
 * pools when the JVM exits, so a program that uses one for its whole life need not close it.
 */
public final class Bobbin implements AutoCloseable {
    private final PoolGroup group;
    private final MethodRegistry methods;
    private final PoolDirectory pools;
    private final Origin origin;
    private final Duration drainTimeout;
    private volatile @Nullable ConfiguredConsole console;

    /** Made when it is first needed. Guarded by this object's monitor. */
    private @Nullable Inspector inspector;

    /** Guarded by the registry's lock. */
    private Settings settings;

    private Bobbin(
            PoolGroup group,
            MethodRegistry methods,
            Settings settings,
            @Nullable ManualScheduler manual,
            Origin origin) {
        this.origin = origin;
        this.group = group;
        this.methods = methods;
        this.settings = settings;
        drainTimeout = settings.drainTimeout();
        pools = new PoolDirectory(group, settings.pools(), manual);
        if (!settings.jmxName().isEmpty()) {
            pools.showInJmx(settings.jmxName(), new Jmx.Controls(this::reconfigure, this::snapshot, this::cancel));
        }
    }

    /** Returns a Bobbin with the built-in pools, and any settings in the environment or the system properties. */
    public static Bobbin create() {
        return builder().build();
    }

    /** Returns a builder that starts from the built-in pools. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns the pool of this name.
     *
     * @throws IllegalArgumentException if there is none
     */
    public ThreadPool pool(String name) {
        return pools.get(requireNonNull(name, "name"));
    }

    /** Returns every pool: the built-in ones, then the others in the order of their definition. */
    public List<ThreadPool> pools() {
        return pools.all();
    }

    /** Returns the figures of each method with a retry, a limit, a breaker or batching, in the order of their facades. */
    public List<MethodStats> methodStats() {
        return Guards.statsOf(methods);
    }

    /**
     * Returns what runs and what waits, the figures of pools and methods, the jobs, the alarms and recent failures. It
     * stops nothing, and its size is bounded however much is waiting. Calls pay nothing for it before the first one.
     */
    public Snapshot snapshot() {
        return inspector().snapshot();
    }

    /**
     * Cancels the call that has this id in a snapshot, and reports that as its failure. A running body is interrupted, and
     * keeps its key until it returns. A returned stage is cancelled too; even if it goes on, the call's key is free. A
     * durable call loses only this attempt.
     *
     * @return false if there is no such call, it has ended, or it is not {@linkplain dev.bobbin.snapshot.CallSnapshot#cancellable cancellable}
     */
    public boolean cancel(String id) {
        return inspector().cancel(requireNonNull(id, "id"));
    }

    /** Returns where the call that has this id in a snapshot is now, or nothing if it is not running. */
    public List<StackTraceElement> stackOf(String id) {
        return inspector().stackOf(requireNonNull(id, "id"));
    }

    /**
     * Runs the job that has this id in a snapshot once more, now, even if it is switched off. Its schedule stays as it is.
     *
     * @return false if there is no such job, it is running or has been stopped, or it is {@code @Durable}
     */
    public boolean runJob(String id) {
        return inspector().runJob(requireNonNull(id, "id"));
    }

    /** Returns the last customizer of this type that the builder was given, such as the Bobbin's {@code DurableCalls}. */
    public <T> Optional<T> customizer(Class<T> type) {
        return origin.customizers().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .reduce((earlier, later) -> later);
    }

    /**
     * Changes running pools and methods, and defines pools, with keys such as {@code bobbin.pool.io.max-threads} and
     * {@code bobbin.method.Hooks.deliver.timeout}. Keys outside {@code bobbin.} are ignored.
     *
     * @throws IllegalArgumentException if any key or value is wrong; nothing has changed then
     */
    public void reconfigure(Map<String, String> changes) {
        requireNonNull(changes, "changes");
        change(running -> settings.whileRunning(running, changes));
    }

    /**
     * As {@link #reconfigure}, for a whole configuration that has been read again. It takes the place of the builder's
     * settings and of every change since, so what it leaves out goes back to the value in the code. No pool is removed.
     */
    public void replaceSettings(Map<String, String> all) {
        requireNonNull(all, "all");
        change(running -> settings.replacing(
                running,
                origin.pools(),
                all,
                origin.environment(),
                origin.properties(),
                group.shared().log()));
    }

    private void change(Function<List<PoolSpec>, Settings> parse) {
        methods.update(propose -> {
            AtomicReference<Settings> next = new AtomicReference<>(settings);
            group.reconfigure(pools.all(), running -> {
                Settings changed = parse.apply(running);
                propose.accept(changed.methods());
                changed.pools().stream().skip(running.size()).forEach(pools::checkThreadsExist);
                next.set(changed);
                return changed.pools().subList(0, running.size());
            });
            settings = requireNonNull(next.get());
            settings.pools().forEach(pools::add);
        });
        pools.announceAdded();
    }

    /** Adds a listener, which hears of the tasks submitted from now on. */
    public void addListener(PoolListener listener) {
        group.listen(requireNonNull(listener, "listener"), true);
    }

    /** Removes a listener. It still hears of the tasks submitted until now. */
    public void removeListener(PoolListener listener) {
        group.listen(requireNonNull(listener, "listener"), false);
    }

    /**
     * Waits until no task is waiting or running in any pool, other than the caller's own. Tasks that are not yet due do
     * not count.
     *
     * @return false if the time ran out first
     */
    public boolean awaitIdle(Duration timeout) throws InterruptedException {
        boolean idle = group.awaitIdle(Durations.nanos(timeout));
        if (!idle && Thread.interrupted()) {
            throw new InterruptedException();
        }
        return idle;
    }

    /** Returns how long {@link #close} waits for accepted tasks, whether the builder or a setting gave that. */
    public Duration drainTimeout() {
        return drainTimeout;
    }

    /** Returns whether {@link #close} has been called, or the exit hook has begun. Long work can use it to end early. */
    public boolean isClosing() {
        return group.isClosing();
    }

    /**
     * Ends periodic work, resumes paused pools, and waits for the accepted tasks. While any of those remains, timers fire
     * and calls are accepted, since it may be waiting for them; after that, callers from outside are rejected. At the
     * drain timeout, or if the caller is interrupted, it interrupts, cancels and reports what is left. It does not wait
     * for the task that called it, and a second caller waits for the first.
     */
    @Override
    public void close() {
        group.close();
        Guards.close(methods);
        pools.removeFromJmx();
        // Last, so that it shows what a slow drain is waiting for.
        ConfiguredConsole started = console;
        if (started != null) {
            started.close();
        }
    }

    private synchronized Inspector inspector() {
        if (inspector == null) {
            inspector = new Inspector(group, methods);
        }
        return inspector;
    }

    private void startConsole(ConsoleSettings wanted) {
        try {
            console = new ConfiguredConsole(this, wanted, group.shared().log());
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Contributes to a {@link Builder}. Dagger collects these, and the processor writes one for each {@code @Pool}. */
    @FunctionalInterface
    public interface Customizer {
        /** Changes the builder. */
        void customize(Builder builder);
    }

    /**
     * Assembles a Bobbin. A pool's spec comes from the last of these that has one: the built-in pools, {@link #define},
     * {@link #pool}. Settings then change its values. Two specs of one name at one level fail {@link #build}.
     */
    public static final class Builder {
        private final List<PoolSpec> definitions = new ArrayList<>();
        private final List<PoolSpec> overrides = new ArrayList<>();
        private final List<UnaryOperator<PoolSpec>> poolDefaults = new ArrayList<>();
        private final List<ContextPropagator<?>> propagators = new ArrayList<>();
        private final List<PoolListener> listeners = new ArrayList<>();
        private final List<Customizer> customizers = new ArrayList<>();
        private final Map<String, String> settings = new LinkedHashMap<>();
        private @Nullable FailureHandler failureHandler;
        private boolean handlerIsCustomized;
        private Duration drainTimeout = Duration.ofSeconds(25);
        private boolean shutdownHook = true;
        private boolean readsEnvironment = true;
        private @Nullable ManualScheduler manual;
        private @Nullable DurableStore durableStore;
        private String jmxName = "";
        private boolean flightRecorder;

        private Builder() {}

        /** Adds a pool, or replaces a built-in one or one from {@link #define}. */
        public Builder pool(PoolSpec spec) {
            overrides.add(requireNonNull(spec, "spec"));
            return this;
        }

        /** Adds a pool that {@link #pool} may replace, as {@code @Pool} does. */
        public Builder define(PoolSpec spec) {
            definitions.add(requireNonNull(spec, "spec"));
            return this;
        }

        /**
         * Changes the spec that a pool starts from if no code defines it: a built-in one, or one that settings define, now
         * or later. Settings win over it, and several changes apply in order. It is asked again by {@link
         * Bobbin#replaceSettings}, and must then give a pool the same thread factory.
         */
        public Builder poolDefaults(UnaryOperator<PoolSpec> change) {
            poolDefaults.add(requireNonNull(change, "change"));
            return this;
        }

        /** Sets the handler for the failures of pools that have none of their own, in place of any set before. */
        public Builder failureHandler(FailureHandler handler) {
            failureHandler = requireNonNull(handler, "handler");
            return this;
        }

        /** Adds a propagator. Contexts are attached in this order, and restored in the reverse. */
        public Builder propagator(ContextPropagator<?> propagator) {
            propagators.add(requireNonNull(propagator, "propagator"));
            return this;
        }

        /** Adds a listener. */
        public Builder listener(PoolListener listener) {
            listeners.add(requireNonNull(listener, "listener"));
            return this;
        }

        /**
         * Adds settings, with keys such as {@code bobbin.pool.io.max-threads}. Environment variables win over them, and
         * system properties over those.
         */
        public Builder settings(Map<String, String> settings) {
            this.settings.putAll(settings);
            return this;
        }

        /**
         * Has the Bobbin read neither environment variables nor system properties. This is for a framework that merges
         * those with its own sources, and passes the result to {@link #settings}.
         */
        public Builder ignoreEnvironment() {
            readsEnvironment = false;
            return this;
        }

        /** Sets how long closing, and the JVM's exit, wait for accepted tasks. The default is 25 seconds. */
        public Builder drainTimeout(Duration timeout) {
            if (timeout.isNegative()) {
                throw new IllegalArgumentException("drainTimeout is " + timeout + ". Use zero or more.");
            }
            drainTimeout = timeout;
            return this;
        }

        /**
         * Sets whether the JVM's exit drains the pools, as it does by default. Turn it off if something else, such as
         * a container, closes the Bobbin in an order of its own.
         */
        public Builder shutdownHook(boolean install) {
            shutdownHook = install;
            return this;
        }

        /**
         * Shows each pool as a {@link dev.bobbin.pool.ThreadPoolMXBean} until the Bobbin is closed, under {@code
         * dev.bobbin:type=ThreadPool,bobbin=<name>,name=<pool>}.
         *
         * @param name tells this Bobbin from any other in the JVM
         */
        public Builder jmx(String name) {
            if (name.isBlank()) {
                throw new IllegalArgumentException("The JMX name is blank. Use the application's name, for example.");
            }
            jmxName = name.strip();
            return this;
        }

        /** Sets whether tasks, rejections and alarms become Flight Recorder events. By default they do not. */
        public Builder flightRecorder(boolean events) {
            flightRecorder = events;
            return this;
        }

        /**
         * Applies a customizer, now.
         *
         * @throws IllegalStateException if it replaces another customizer's failure handler, since customizers come in
         *     no reliable order
         */
        public Builder customize(Customizer customizer) {
            FailureHandler before = failureHandler;
            boolean taken = handlerIsCustomized;
            customizer.customize(this);
            customizers.add(customizer);
            if (customizer instanceof ManualScheduler testKit) {
                manual = testKit;
            }
            if (customizer instanceof DurableStore store) {
                durableStore = store;
            }
            if (!Objects.equals(failureHandler, before)) {
                if (taken) {
                    throw new IllegalStateException("Two customizers set Bobbin's failure handler. Keep one, or give"
                            + " a pool its own with PoolSpec.failureHandler.");
                }
                handlerIsCustomized = true;
            }
            return this;
        }

        /**
         * Builds the Bobbin.
         *
         * @throws IllegalArgumentException if a setting is wrong
         * @throws IllegalStateException if a pool is defined twice, the JVM lacks what is asked for, or the JMX name or the console's port is taken
         */
        public Bobbin build() {
            List<UnaryOperator<PoolSpec>> defaults = List.copyOf(poolDefaults);
            Map<String, PoolSpec> specs = Origin.declare(definitions, overrides, defaults);
            Origin origin = new Origin(specs, List.<Object>copyOf(customizers), readsEnvironment && manual == null);
            Log log = new Log();
            Settings settled = Settings.declared(
                            List.copyOf(specs.values()), defaults, drainTimeout, shutdownHook, jmxName, flightRecorder)
                    .atStartup(settings, origin.environment(), origin.properties(), log);
            if (!settled.jmxName().isEmpty()) {
                requireModule("java.management", "jmx");
            }
            List<PoolListener> allListeners = new ArrayList<>(listeners);
            if (settled.flightRecorder()) {
                requireModule("jdk.jfr", "flightRecorder");
                allListeners.add(FlightEvents.listener());
            }
            MethodRegistry methods = new MethodRegistry(settled.methods(), log);
            PoolGroup group = new PoolGroup(
                    log,
                    methods,
                    failureHandler,
                    propagators,
                    allListeners,
                    Durations.nanos(settled.drainTimeout()),
                    settled.showKeys(),
                    manual,
                    durableStore);
            Bobbin bobbin = new Bobbin(group, methods, settled, manual, origin);
            if (durableStore != null) {
                durableStore.attach(BobbinThreadPool.servicesOf(bobbin.pool("io"))::raise);
            }
            group.start(settled.shutdownHook());
            ConsoleSettings console = settled.console();
            if (console != null) {
                bobbin.startConsole(console);
            }
            return bobbin;
        }

        private static void requireModule(String module, String option) {
            if (ModuleLayer.boot().findModule(module).isEmpty()) {
                throw new IllegalStateException("Builder." + option + " needs the module " + module
                        + ". Require it in your module-info.java, or run with --add-modules " + module + ".");
            }
        }
    }
}
