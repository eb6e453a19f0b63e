package dev.bobbin.runtime.guarantees;

import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The programs that {@link ExitTest} runs, each in a JVM of its own. None closes its Bobbin unless it says so. */
enum ExitScenario {
    MAIN_RETURNS_WITH_WORK_LEFT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            Thread main = Thread.currentThread();
            pool.submit(() -> {
                main.join();
                // A schedule would be cancelled if the JVM were already on its way out.
                return pool.schedule(() -> say("ran, exiting: " + isExiting()), 600, MILLISECONDS);
            });
        }
    },
    MAIN_RETURNS_WITH_A_SERIES {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            AtomicInteger runs = new AtomicInteger();
            CompletableFuture<Future<?>> series = new CompletableFuture<>();
            Runnable tick = () -> {
                if (runs.incrementAndGet() == 3) {
                    say("ran three times");
                    series.join().cancel(false);
                }
            };
            series.complete(pool.scheduleWithFixedDelay(tick, 0, 250, MILLISECONDS));
        }
    },
    MAIN_RETURNS_WITH_AN_UNREAD_FAILURE {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            KEPT.add(route(pool).submit(voidCall(throwing(new IllegalStateException("nobody looked")))));
        }
    },
    MAIN_CALLS_EXIT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            leaveWork(bobbin, pool);
            pool.pause();
            System.exit(3);
        }
    },
    A_WORKER_CALLS_EXIT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            pool.execute(() -> {
                leaveWork(bobbin, pool);
                System.exit(4);
            });
        }
    },
    A_WORKER_CALLS_EXIT_HOLDING_A_KEY {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            Runnable exiting = () -> {
                route(pool).execute(voidCall(() -> say("overtook its key")), "key");
                System.exit(4);
            };
            route(pool).execute(voidCall(exiting), "key");
        }
    },
    TERMINATED {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            leaveWork(bobbin, pool);
            say("ready");
        }
    },
    A_WORKER_CLOSES {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            Thread main = Thread.currentThread();
            pool.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
            pool.submit(() -> {
                main.join();
                pool.execute(() -> say("drained"));
                bobbin.close();
                // Long enough for a JVM that nothing keeps up to end.
                Thread.sleep(200);
                say("closed, exiting: " + isExiting());
                return null;
            });
        }
    },
    A_HOOK_CALLS {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            onExit(() -> {
                while (!pool.submit(Thread::currentThread).join().equals(Thread.currentThread())) {
                    LockSupport.parkNanos(10_000_000);
                }
                route(pool)
                        .execute(
                                voidCall(() ->
                                        say("ran on " + Thread.currentThread().getName())),
                                "key");
            });
        }
    },
    A_HOOK_CLOSES {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            onExit(() -> {
                bobbin.close();
                say("closed");
            });
            pool.execute(() -> {
                leaveWork(bobbin, pool);
                System.exit(5);
            });
        }
    },
    A_HOOK_BUILDS {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            onExit(() -> Bobbin.create()
                    .pool("io")
                    .execute(() -> say("ran on " + Thread.currentThread().getName())));
        }
    },
    THE_DEADLINE_PASSES {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            Bobbin hurried =
                    Bobbin.builder().drainTimeout(Duration.ofMillis(50)).build();
            route(hurried.pool("io")).execute(voidCall(() -> new CompletableFuture<>().join()));
            System.exit(6);
        }
    };

    private static final List<Object> KEPT = new ArrayList<>();

    abstract void run(Bobbin bobbin, ThreadPool pool);

    public static void main(String[] args) {
        // So long that waiting for the deadline would fail the test.
        Bobbin bobbin = Bobbin.builder()
                .pool(PoolSpec.single("p"))
                .drainTimeout(Duration.ofDays(1))
                .build();
        valueOf(args[0]).run(bobbin, bobbin.pool("p"));
    }

    /** Leaves a schedule, and a task that goes on only once the JVM is exiting and then calls another pool. */
    private static void leaveWork(Bobbin bobbin, ThreadPool pool) {
        pool.schedule(() -> say("too early"), 1, HOURS);
        pool.execute(() -> {
            while (!isExiting()) {
                LockSupport.parkNanos(1_000_000);
            }
        });
        pool.execute(() -> bobbin.pool("io").execute(() -> say("drained")));
    }

    private static boolean isExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException exiting) {
            return true;
        }
    }

    private static void onExit(Runnable hook) {
        Runtime.getRuntime().addShutdownHook(new Thread(hook, "the application's hook"));
    }

    private static void say(String line) {
        System.out.println(line);
    }
}
