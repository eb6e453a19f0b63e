package dev.bobbin.runtime;

import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.driver.ManualScheduler;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.group.PoolGroup;
import dev.bobbin.runtime.management.Jmx;
import dev.bobbin.runtime.thread.VirtualThreads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Bobbin's pools by name. It adds those that are defined later, and tells JMX and the listeners of them. */
final class PoolDirectory {
    private final PoolGroup group;
    private final @Nullable ManualScheduler manual;
    private volatile @Nullable Jmx jmx;

    /** Never changed, only replaced. */
    private volatile Map<String, ThreadPool> pools;

    /** The added pools that the listeners have yet to hear of. Guarded by this object's monitor. */
    private final List<ThreadPool> unannounced = new ArrayList<>(0);

    PoolDirectory(PoolGroup group, List<PoolSpec> specs, @Nullable ManualScheduler manual) {
        this.group = group;
        this.manual = manual;
        Map<String, ThreadPool> byName = new LinkedHashMap<>();
        for (PoolSpec spec : specs) {
            byName.put(spec.name(), group.add(spec));
        }
        pools = byName;
    }

    /** Returns the pool of this name. Without one it throws, except under the test kit, which defines it. */
    ThreadPool get(String name) {
        ThreadPool pool = pools.get(name);
        if (pool != null) {
            return pool;
        }
        if (manual != null) {
            ThreadPool added = add(manual.undefinedPool(name));
            announceAdded();
            return added;
        }
        throw new IllegalArgumentException("There is no pool " + Spelling.quote(name) + "."
                + Spelling.didYouMean(name, pools.keySet()) + " The pools are " + String.join(", ", pools.keySet())
                + "; define another with @Pool or Bobbin.Builder.pool.");
    }

    List<ThreadPool> all() {
        return List.copyOf(pools.values());
    }

    /** Adding the pool would say so too, but only after the other pools had changed. */
    void checkThreadsExist(PoolSpec spec) {
        if (spec.workload() == Workload.VIRTUAL && manual == null && !VirtualThreads.available()) {
            throw new IllegalArgumentException("Pool " + Spelling.quote(spec.name())
                    + " would use virtual threads, which need Java 21 or later. Give it the workload io.");
        }
    }

    /** Returns the pool of this spec's name, adding it if there is none. */
    synchronized ThreadPool add(PoolSpec spec) {
        ThreadPool pool = pools.get(spec.name());
        if (pool == null) {
            pool = group.add(spec);
            Map<String, ThreadPool> more = new LinkedHashMap<>(pools);
            more.put(spec.name(), pool);
            pools = more;
            unannounced.add(pool);
            group.start(pool);
            if (jmx != null) {
                jmx.add(pool);
            }
        }
        return pool;
    }

    /** Pools are added under locks, which no listener may be called under. */
    void announceAdded() {
        List<ThreadPool> added;
        synchronized (this) {
            added = List.copyOf(unannounced);
            unannounced.clear();
        }
        for (ThreadPool pool : added) {
            BobbinThreadPool.servicesOf(pool)
                    .events()
                    .announce("PoolListener.onPoolAdded", listener -> listener.onPoolAdded(pool));
        }
    }

    synchronized void showInJmx(String name, Jmx.Controls controls) {
        jmx = Jmx.register(name, all(), controls);
    }

    void removeFromJmx() {
        if (jmx != null) {
            jmx.unregister();
        }
    }
}
