package dev.bobbin.stress.race;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.stress.Patience;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A pool of one thread, which is lent by an actor: the real worker loop runs on it, and needs no third processor. One
 * pool serves a test's states in turn. The other actor leaves it alone until it has crossed the state's start line.
 */
final class LentPool {
    final ThreadPool pool;

    private final PoolSpec retiring;
    private final PoolSpec parking;
    private final Queue<Runnable> started = new ConcurrentLinkedQueue<>();

    LentPool() {
        this(QueueOrder.FIFO);
    }

    LentPool(QueueOrder order) {
        Thread standIn = new StandIn();
        retiring = PoolSpec.cached("lent", 1)
                .queueOrder(order)
                .queueCapacity(10)
                .keepAlive(Duration.ZERO)
                .threadFactory(worker -> {
                    started.add(worker);
                    return standIn;
                });
        parking = retiring.threads(1, 1);
        pool = Bobbin.builder()
                .pool(retiring)
                .drainTimeout(Duration.ZERO)
                .build()
                .pool("lent");
    }

    /** From now on an idle worker parks. */
    void letPark() {
        pool.reconfigure(parking);
    }

    /** From now on an idle worker retires, as it does at first. */
    void letRetire() {
        pool.reconfigure(retiring);
    }

    /** Runs each worker that the pool starts, until the state is over. */
    void serveUntil(BooleanSupplier over) {
        while (!over.getAsBoolean() || !started.isEmpty()) {
            Runnable worker = started.poll();
            if (worker != null) {
                worker.run();
            } else {
                Patience.await(() -> over.getAsBoolean() || !started.isEmpty());
            }
        }
    }

    /** Returns whether a task had its effect unaided. If not, it wakes the pool, so that the next state starts clean. */
    boolean ranUnaided(BooleanSupplier effect) {
        if (Patience.await(effect)) {
            return true;
        }
        pool.resume();
        Patience.await(effect);
        return false;
    }

    /** What the pool starts in place of a thread. It is alive, or the pool would take its worker for one that never ran. */
    private static final class StandIn extends Thread {
        StandIn() {
            setDaemon(true);
            super.start();
        }

        @Override
        public synchronized void start() {}

        @Override
        public void run() {
            while (true) {
                LockSupport.park();
            }
        }
    }
}
