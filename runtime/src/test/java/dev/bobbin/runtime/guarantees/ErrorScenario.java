package dev.bobbin.runtime.guarantees;

import dev.bobbin.QueueOrder;
import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;

/** The programs that {@link ErrorRecoveryTest} runs. None closes its Bobbin, so each ends only if that goes idle. */
enum ErrorScenario {
    CALLS_ON_A_FULL_HEAP {
        @Override
        void run(Traffic traffic) throws Exception {
            int errors = 0;
            fillHeap();
            for (int kind = 0; kind < Traffic.KINDS.length; kind++) {
                // With more room each time, the error strikes at a later step of the call.
                for (int crumbs = 0; crumbs < 30; crumbs = 2 * crumbs + 2) {
                    topUpHeap();
                    for (int i = 0; i < crumbs && ballast != null; i++) {
                        ballast = (Object[]) ballast[0];
                    }
                    try {
                        traffic.send(Traffic.KINDS[kind]);
                    } catch (OutOfMemoryError e) {
                        errors++;
                    }
                }
            }
            keepHeapFullAndFreeIt();
            traffic.require(errors > 0, "some calls meet the error");
            traffic.checkRecovered("a full heap");
            traffic.finish();
        }
    },
    A_FULL_HEAP_AFTER_MAIN_HAS_RETURNED {
        @Override
        void run(Traffic traffic) {
            Thread main = Thread.currentThread();
            Thread daemon = new Thread(() -> {
                try {
                    main.join();
                    // The launcher needs a little heap to begin waiting for the other threads.
                    Thread.sleep(100);
                    fillHeap();
                    keepHeapFullAndFreeIt();
                    traffic.checkRecovered("a full heap");
                    traffic.finish();
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            });
            daemon.setDaemon(true);
            daemon.start();
        }
    },
    CALLS_ON_A_FULL_STACK {
        @Override
        void run(Traffic traffic) throws Exception {
            overflow(traffic, Runnable::run);
        }
    },
    CALLS_ON_A_WORKERS_FULL_STACK {
        @Override
        void run(Traffic traffic) throws Exception {
            overflow(traffic, traffic.pool);
        }
    };

    /** Enough frames that the highest call has all the stack it needs. */
    private static final int DEPTHS = 250;

    private static volatile Object[] ballast;
    private static int overflows;

    abstract void run(Traffic traffic) throws Exception;

    public static void main(String[] args) {
        try {
            valueOf(args[0]).run(new Traffic(QueueOrder.valueOf(args[1])));
        } catch (Throwable e) {
            ballast = null;
            System.out.println(e + " at " + Arrays.toString(e.getStackTrace()));
            Runtime.getRuntime().halt(1);
        }
    }

    private static void fillHeap() {
        for (int size = 1 << 18; size > 0; size /= 8) {
            try {
                while (true) {
                    ballast = new Object[] {ballast, new byte[size]};
                }
            } catch (OutOfMemoryError e) {
                // On to smaller pieces.
            }
        }
    }

    private static void topUpHeap() {
        try {
            while (true) {
                ballast = new Object[] {ballast};
            }
        } catch (OutOfMemoryError e) {
            // Full again.
        }
    }

    /** Long enough for the timer and the housekeeper each to wake to a full heap. */
    private static void keepHeapFullAndFreeIt() throws InterruptedException {
        for (int i = 0; i < 10; i++) {
            topUpHeap();
            Thread.sleep(50);
        }
        ballast = null;
    }

    /** Twice for each kind of call, since compiled frames put the error at other steps than interpreted ones. */
    private static void overflow(Traffic traffic, Executor thread) throws Exception {
        for (int round = 0; round < 2; round++) {
            for (Traffic.Kind kind : Traffic.KINDS) {
                overflows = 0;
                FutureTask<Integer> dive = new FutureTask<>(() -> callOnTheWayUp(traffic, kind));
                thread.execute(dive);
                dive.get();
                traffic.require(overflows > 0, "some calls meet the error");
                traffic.checkRecovered("a full stack in " + kind);
            }
        }
        traffic.finish();
    }

    /** Fills the stack, and makes a call from each of its last frames. Returns how many frames were below this one. */
    @SuppressWarnings("InfiniteRecursion") // The overflow is what is wanted.
    private static int callOnTheWayUp(Traffic traffic, Traffic.Kind kind) {
        int below;
        try {
            below = callOnTheWayUp(traffic, kind) + 1;
        } catch (StackOverflowError e) {
            below = 0;
        }
        if (below < DEPTHS) {
            try {
                traffic.send(kind);
            } catch (StackOverflowError e) {
                overflows++;
            }
        }
        return below;
    }
}
