package dev.bobbin.spring;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

/**
 * Drains the Bobbin when its context closes. A context that is only stopped may start again, as a cached test context
 * does, so that pauses the pools instead.
 */
final class BobbinLifecycle implements SmartLifecycle, ApplicationListener<ContextClosedEvent> {
    /**
     * After what brings work in: web servers and message listeners. Before what tasks use: Spring's own executors,
     * connection factories, and the beans themselves, which are destroyed after the last phase.
     */
    private static final int PHASE = ExecutorConfigurationSupport.DEFAULT_PHASE + 1024;

    private final Bobbin bobbin;
    private final ConfigurableApplicationContext context;
    private volatile boolean running;
    private volatile boolean closing;
    private volatile List<ThreadPool> paused = List.of();

    BobbinLifecycle(Bobbin bobbin, ConfigurableApplicationContext context) {
        this.bobbin = bobbin;
        this.context = context;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    @Override
    public void start() {
        paused.forEach(ThreadPool::resume);
        paused = List.of();
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        if (closing && ownExecutors().isEmpty()) {
            bobbin.close();
        } else if (closing) {
            awaitIdle();
        } else {
            paused = bobbin.pools().stream().filter(pool -> !pool.isPaused()).toList();
            paused.forEach(ThreadPool::pause);
        }
    }

    /** Work may flow both ways between Bobbin and these, so the pools first run dry, and close only after them. */
    private List<ExecutorConfigurationSupport> ownExecutors() {
        return Stream.of(context.getBeanFactory().getSingletonNames())
                .map(context.getBeanFactory()::getSingleton)
                .filter(ExecutorConfigurationSupport.class::isInstance)
                .map(ExecutorConfigurationSupport.class::cast)
                .toList();
    }

    private void awaitIdle() {
        bobbin.pools().forEach(ThreadPool::resume);
        try {
            bobbin.awaitIdle(bobbin.drainTimeout());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The step after Spring's executors have stopped. One that waits for its backlog does so only as it shuts down. */
    SmartLifecycle lastStep() {
        return new SmartLifecycle() {
            @Override
            public void start() {}

            @Override
            public void stop() {
                ownExecutors().forEach(ExecutorConfigurationSupport::shutdown);
                bobbin.close();
            }

            @Override
            public boolean isRunning() {
                return closing;
            }

            @Override
            public int getPhase() {
                return ExecutorConfigurationSupport.DEFAULT_PHASE - 1024;
            }
        };
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        if (event.getApplicationContext().equals(context)) {
            closing = true;
            // Spring stops only what is running.
            running = true;
        }
    }

    @Override
    public boolean supportsAsyncExecution() {
        return false;
    }
}
