package dev.bobbin.runtime.management;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Spelling;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** One Bobbin's beans in the platform's MBean server. */
public final class Jmx {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final List<ObjectName> registered = new ArrayList<>();

    private Jmx() {}

    /** Registers a bean for every pool, or if it throws, for none. */
    public static Jmx register(String bobbin, List<ThreadPool> pools, Consumer<Map<String, String>> reconfigure) {
        Jmx jmx = new Jmx();
        try {
            for (ThreadPool pool : pools) {
                ObjectName name = new ObjectName(
                        "dev.bobbin:type=ThreadPool,bobbin=" + asValue(bobbin) + ",name=" + asValue(pool.name()));
                jmx.server.registerMBean(new PoolBean(pool, reconfigure), name);
                jmx.registered.add(name);
            }
            return jmx;
        } catch (JMException e) {
            jmx.unregister();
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
    }

    /** Quotes only where needed, since to JMX a quoted name differs from the plain one that people would type. */
    private static String asValue(String text) {
        return text.matches("[^,=:\"*?\\\\\\n]+") ? text : ObjectName.quote(text);
    }
}
