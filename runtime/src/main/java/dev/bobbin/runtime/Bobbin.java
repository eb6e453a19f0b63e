package dev.bobbin.runtime;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.driver.Driver;
import dev.bobbin.runtime.engine.Host;
import dev.bobbin.runtime.engine.Observers;
import dev.bobbin.runtime.engine.Pool;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.management.FlightEvents;
import dev.bobbin.runtime.management.Jmx;
import dev.bobbin.runtime.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Owns an application's pools and their one timer. It always has the pools {@code cpu} and {@code io}.
 *
 * <p>Threads start on demand. A Bobbin keeps the JVM up while it has work or a schedule and no longer, and drains its
 * pools when the JVM exits, so a program that uses one for its whole life need not close it.
 */
public final class Bobbin implements AutoCloseable {
    private final Host host;
    private final @Nullable Driver driver;
    private final @Nullable Jmx jmx;

    /** Never changed, only replaced, and that only under a driver. */
    private volatile Map<String, Pool> pools;

    private Bobbin(Host host, List<PoolSpec> specs, @Nullable Driver driver, @Nullable String jmxName) {
        this.host = host;
        this.driver = driver;
        Map<String, Pool> byName = new LinkedHashMap<>();
        for (PoolSpec spec : specs) {
            byName.put(spec.name(), host.add(spec));
        }
        pools = byName;
        jmx = jmxName == null ? null : Jmx.register(jmxName, pools(), this::reconfigure);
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
        Pool pool = pools.get(requireNonNull(name, "name"));
        if (pool != null) {
            return pool;
        }
        if (driver != null) {
            return addUndefined(name, driver);
        }
        throw new IllegalArgumentException("There is no pool " + Spelling.quote(name) + "."
                + Spelling.didYouMean(name, pools.keySet()) + " The pools are " + String.join(", ", pools.keySet())
                + "; define another with @Pool or Bobbin.Builder.pool.");
    }

    /** Returns every pool: the built-in ones, then the others in the order of their definition. */
    public List<ThreadPool> pools() {
        return List.copyOf(pools.values());
    }

    /**
     * Changes running pools, with keys such as {@code bobbin.pool.io.max-threads}. Other keys are ignored.
     *
     * @throws IllegalArgumentException if any key or value is wrong; nothing has changed then
     */
    public void reconfigure(Map<String, String> settings) {
        requireNonNull(settings, "settings");
        host.reconfigure(List.copyOf(pools.values()), present -> Settings.apply(present, settings));
    }

    /** Adds a listener, which hears of the tasks submitted from now on. */
    public void addListener(PoolListener listener) {
        host.listen(requireNonNull(listener, "listener"), true);
    }

    /** Removes a listener. It still hears of the tasks submitted until now. */
    public void removeListener(PoolListener listener) {
        host.listen(requireNonNull(listener, "listener"), false);
    }

    /**
     * Waits until no task is waiting or running in any pool, other than the caller's own. Tasks that are not yet due do
     * not count.
     *
     * @return false if the time ran out first
     */
    public boolean awaitIdle(Duration timeout) throws InterruptedException {
        boolean idle = host.awaitIdle(Durations.nanos(timeout));
        if (!idle && Thread.interrupted()) {
            throw new InterruptedException();
        }
        return idle;
    }

    /**
     * Cancels what is not yet due, resumes paused pools, and waits for the accepted tasks. Meanwhile they may call any
     * pool, and nobody else may. At the drain timeout, or if the caller is interrupted, it interrupts, cancels and
     * reports what is left. It does not wait for the task that called it, and a second caller waits for the first.
     */
    @Override
    public void close() {
        host.close();
        if (jmx != null) {
            jmx.unregister();
        }
    }

    private synchronized Pool addUndefined(String name, Driver driver) {
        Map<String, Pool> more = new LinkedHashMap<>(pools);
        Pool pool = more.computeIfAbsent(name, absent -> host.add(driver.undefinedPool(name)));
        pools = more;
        return pool;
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
        private final List<ContextPropagator<?>> propagators = new ArrayList<>();
        private final List<PoolListener> listeners = new ArrayList<>();
        private final Map<String, String> settings = new LinkedHashMap<>();
        private @Nullable FailureHandler failureHandler;
        private boolean handlerIsCustomized;
        private Duration drainTimeout = Duration.ofSeconds(30);
        private @Nullable Driver driver;
        private @Nullable String jmxName;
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

        /** Sets how long closing, and the JVM's exit, wait for accepted tasks. The default is 30 seconds. */
        public Builder drainTimeout(Duration timeout) {
            if (timeout.isNegative()) {
                throw new IllegalArgumentException("drainTimeout is " + timeout + ". Use zero or more.");
            }
            drainTimeout = timeout;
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
            requireModule("java.management", "jmx");
            jmxName = name.strip();
            return this;
        }

        /** Sets whether tasks, refusals and alarms become Flight Recorder events. By default they do not. */
        public Builder flightRecorder(boolean events) {
            if (events) {
                requireModule("jdk.jfr", "flightRecorder");
            }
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
            if (!Objects.equals(failureHandler, before)) {
                if (taken) {
                    throw new IllegalStateException("Two customizers set Bobbin's failure handler. Keep one, or give"
                            + " a pool its own with PoolSpec.failureHandler.");
                }
                handlerIsCustomized = true;
            }
            return this;
        }

        /** For {@code bobbin-testing} alone: replaces threads and time, and ignores settings from outside the test. */
        public Builder driver(Driver driver) {
            this.driver = requireNonNull(driver, "driver");
            return this;
        }

        /**
         * Builds the Bobbin.
         *
         * @throws IllegalArgumentException if a setting is wrong
         * @throws IllegalStateException if a pool is defined twice or needs a newer JVM, or the JMX name is taken
         */
        public Bobbin build() {
            Map<String, PoolSpec> specs = new LinkedHashMap<>();
            specs.put("cpu", PoolSpec.cpu("cpu"));
            specs.put("io", PoolSpec.io("io"));
            specs.putAll(byName(definitions, "by @Pool. Remove one, or give one override = true"));
            specs.putAll(byName(overrides, "by Builder.pool or @Pool(override = true). Remove one"));

            Log log = new Log();
            List<PoolSpec> settled = Settings.atStartup(
                    new ArrayList<>(specs.values()),
                    settings,
                    driver == null ? System.getenv() : Map.of(),
                    driver == null ? System.getProperties() : new Properties(),
                    log);
            List<PoolListener> allListeners = new ArrayList<>(listeners);
            if (flightRecorder) {
                allListeners.add(FlightEvents.listener());
            }
            Observers observers = Observers.of(propagators, allListeners);
            Host host = new Host(log, failureHandler, observers, Durations.nanos(drainTimeout), driver);
            Bobbin bobbin = new Bobbin(host, settled, driver, jmxName);
            host.start();
            return bobbin;
        }

        private static void requireModule(String module, String option) {
            if (ModuleLayer.boot().findModule(module).isEmpty()) {
                throw new IllegalStateException("Builder." + option + " needs the module " + module
                        + ". Require it in your module-info.java, or run with --add-modules " + module + ".");
            }
        }

        private static Map<String, PoolSpec> byName(List<PoolSpec> level, String howAndFix) {
            Map<String, PoolSpec> specs = new LinkedHashMap<>();
            for (PoolSpec spec : level) {
                if (specs.put(spec.name(), spec) != null) {
                    throw new IllegalStateException(
                            "Pool " + Spelling.quote(spec.name()) + " is defined twice " + howAndFix + ".");
                }
            }
            return specs;
        }
    }
}
