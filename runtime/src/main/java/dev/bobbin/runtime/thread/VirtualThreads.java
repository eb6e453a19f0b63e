package dev.bobbin.runtime.thread;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Reaches the virtual threads of Java 21 from code compiled for 17. */
public final class VirtualThreads {
    private static final boolean AVAILABLE = Runtime.version().feature() >= 21;

    private VirtualThreads() {}

    /** Returns whether this JVM has virtual threads. */
    public static boolean available() {
        return AVAILABLE;
    }

    /** Returns whether the calling thread is virtual. */
    public static boolean isCurrent() {
        // Thread.isVirtual would need a method handle, and this is on the path to the first result.
        Class<?> type = Thread.currentThread().getClass();
        return AVAILABLE && type != Thread.class && type.getName().equals("java.lang.VirtualThread");
    }

    /** Returns a factory of virtual threads, named {@code <prefix>-<n>}, that inherit nothing from their creators. */
    public static ThreadFactory factory(String prefix, @Nullable ClassLoader classLoader) {
        ThreadFactory named = namedFactory(prefix);
        return task -> {
            Thread thread = named.newThread(task);
            thread.setContextClassLoader(classLoader);
            return thread;
        };
    }

    private static ThreadFactory namedFactory(String prefix) {
        try {
            MethodHandles.Lookup lookup = MethodHandles.publicLookup();
            Class<?> type = Class.forName("java.lang.Thread$Builder$OfVirtual");
            MethodHandle ofVirtual = lookup.findStatic(Thread.class, "ofVirtual", MethodType.methodType(type));
            Object builder = ofVirtual.invoke();
            builder = lookup.findVirtual(type, "name", MethodType.methodType(type, String.class, long.class))
                    .invoke(builder, prefix + "-", 1L);
            builder = lookup.findVirtual(
                            type, "inheritInheritableThreadLocals", MethodType.methodType(type, boolean.class))
                    .invoke(builder, false);
            return (ThreadFactory) lookup.findVirtual(type, "factory", MethodType.methodType(ThreadFactory.class))
                    .invoke(builder);
        } catch (Throwable e) {
            throw new IllegalStateException("This JVM does not offer virtual threads.", e);
        }
    }
}
