package dev.bobbin.runtime.thread;

import java.util.concurrent.ThreadFactory;

/** Makes the threads that serve a whole Bobbin, and so must never run a user's task. */
public final class ServiceThreads implements ThreadFactory {
    private static final ThreadLocal<Boolean> IS_SERVICE = new ThreadLocal<>();

    private final ThreadFactory factory;

    public ServiceThreads(ThreadFactory factory) {
        this.factory = factory;
    }

    public static boolean isCurrent() {
        return IS_SERVICE.get() != null;
    }

    @Override
    public Thread newThread(Runnable body) {
        return factory.newThread(new Runnable() {
            @Override
            public void run() {
                IS_SERVICE.set(true);
                body.run();
            }
        });
    }
}
