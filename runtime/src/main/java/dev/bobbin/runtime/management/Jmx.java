package dev.bobbin.runtime.management;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Spelling;
import dev.bobbin.snapshot.Snapshot;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** One Bobbin's beans in the platform's MBean server. */
public final class Jmx {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final List<ObjectName> registered = new ArrayList<>();
    private final String bobbin;
    private final Controls controls;
    private boolean closed;

    /** What the beans ask of their Bobbin. */
    public record Controls(
            Consumer<Map<String, String>> reconfigure, Supplier<Snapshot> snapshot, Predicate<String> cancel) {}

    private Jmx(String bobbin, Controls controls) {
        this.bobbin = bobbin;
        this.controls = controls;
    }

    /** Registers a bean for every pool, or if it throws, for none. */
    public static Jmx register(String bobbin, List<ThreadPool> pools, Controls controls) {
        Jmx jmx = new Jmx(bobbin, controls);
        try {
            pools.forEach(jmx::add);
            return jmx;
        } catch (IllegalStateException e) {
            jmx.unregister();
            throw e;
        }
    }

    /** Registers a bean for one more pool, unless the beans have been removed. */
    public synchronized void add(ThreadPool pool) {
        if (closed) {
            return;
        }
        try {
            ObjectName name = new ObjectName(
                    "dev.bobbin:type=ThreadPool,bobbin=" + asValue(bobbin) + ",name=" + asValue(pool.name()));
            server.registerMBean(new PoolBean(pool, controls), name);
            registered.add(name);
        } catch (JMException e) {
            String why = e instanceof InstanceAlreadyExistsException
                    ? "another open Bobbin has that name. Close it, or give Builder.jmx another name."
                    : e.toString();
            throw new IllegalStateException("JMX cannot show the Bobbin " + Spelling.quote(bobbin) + ": " + why, e);
        }
    }

    /** Removes the beans. A second call leaves alone those of a later Bobbin with the same name. */
    public synchronized void unregister() {
        for (ObjectName name : registered) {
            try {
                server.unregisterMBean(name);
            } catch (JMException alreadyGone) {
                // Any JMX client may unregister a bean.
            }
        }
        registered.clear();
        closed = true;
    }

    /** Quotes only where needed, since to JMX a quoted name differs from the plain one that people would type. */
    private static String asValue(String text) {
        return text.matches("[^,=:\"*?\\\\\\n]+") ? text : ObjectName.quote(text);
    }
}
