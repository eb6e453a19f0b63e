package dev.bobbin.runtime.contract;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.rig.LocalContext;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** One contract over Bobbin's pools and the JDK's. Where they part is in {@link JdkDifferencesTest}. */
class ExecutorContractTest {
    @Nested
    class JdkThreadPool extends ExecutorServiceContract<ExecutorService> {
        @Override
        ExecutorService create(int threads) {
            return Executors.newFixedThreadPool(threads);
        }
    }

    @Nested
    class JdkScheduledPool extends ScheduledExecutorServiceContract {
        @Override
        ScheduledExecutorService create(int threads) {
            return Executors.newScheduledThreadPool(threads);
        }

        @Override
        void wakeAfterCancelling() {
            executor.shutdown();
        }
    }

    @Nested
    class Fifo extends ScheduledExecutorServiceContract {
        @Override
        ScheduledExecutorService create(int threads) {
            return rig.pool(PoolSpec.fixed("p", threads));
        }
    }

    @Nested
    class Priority extends ScheduledExecutorServiceContract {
        @Override
        ScheduledExecutorService create(int threads) {
            return rig.pool(PoolSpec.fixed("p", threads).queueOrder(QueueOrder.PRIORITY));
        }
    }

    @Nested
    class WorkStealing extends ScheduledExecutorServiceContract {
        @Override
        ScheduledExecutorService create(int threads) {
            return rig.pool(PoolSpec.workStealing("p").threads(threads, threads));
        }
    }

    /** Each of these options takes tasks off the shortest path. */
    @Nested
    class WithEveryOption extends ScheduledExecutorServiceContract {
        @Override
        ScheduledExecutorService create(int threads) {
            return rig.pool(
                    rig.builder().propagator(new LocalContext()).listener(new PoolListener() {}),
                    PoolSpec.fixed("p", threads)
                            .queueCapacity(Integer.MAX_VALUE)
                            .growth(Growth.QUEUE_FIRST)
                            .policy(Policy.DISCARD_OLDEST)
                            .threadFactory(new NamedThreadFactory("own"))
                            .coreThreadsTimeOut(true)
                            .keepAlive(Duration.ofMillis(1))
                            .traceCallers(true));
        }
    }

    @Nested
    @EnabledForJreRange(minVersion = 21)
    class Virtual extends ScheduledExecutorServiceContract {
        @Override
        ScheduledExecutorService create(int threads) {
            return rig.pool(PoolSpec.virtual("p").maxThreads(threads));
        }
    }
}
