package dev.bobbin.runtime.guarantees;

import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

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
                awaitDrained(pool);
                Runnable passingOn = () -> {
                    sayThread();
                    bobbin.pool("io").execute(slowly(ExitScenario::sayThread));
                };
                route(pool).execute(voidCall(slowly(passingOn)), "key");
                say("returned");
            });
        }
    },
    A_HOOKS_CALL_TIMES_OUT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            onExit(() -> {
                awaitDrained(pool);
                CompletableFuture<Object> endless =
                        route(pool).withTimeout(Duration.ofMillis(20)).submit(call(new CompletableFuture<>()::get));
                say(endless.handle((value, e) -> e.getClass().getSimpleName()).join());
            });
        }
    },
    A_HOOK_SCHEDULES {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            onExit(() -> {
                awaitDrained(pool);
                pool.schedule(() -> say("too early"), 1, HOURS);
                say(afterATimer(pool).join());
            });
        }
    },
    A_HOOKS_CALL_NEVER_ENDS {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            ThreadPool hurried = hurried(Duration.ofMillis(300));
            onExit(() -> {
                route(hurried).submit(call(new CompletableFuture<>()::join));
                say("went on");
            });
        }
    },
    A_CALL_BACKS_OFF_AT_EXIT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            route(pool)
                    .execute(
                            stageCall(() -> {
                                await(ExitScenario::isExiting);
                                return afterATimer(pool)
                                        .thenCompose(first -> afterATimer(pool))
                                        .thenAccept(ExitScenario::say);
                            }),
                            "key");
            route(pool).execute(voidCall(() -> say("next on the key")), "key");
            System.exit(7);
        }
    },
    AN_ANSWER_ARRIVES_AT_EXIT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            CompletableFuture<String> answer = new CompletableFuture<>();
            route(pool).execute(stageCall(() -> answer.thenAcceptAsync(ExitScenario::say, pool)));
            Future<?> series = pool.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
            onExit(() -> {
                await(series::isCancelled);
                answer.complete("answered");
            });
            System.exit(8);
        }
    },
    A_TASK_SEES_THE_EXIT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            pool.execute(() -> {
                await(bobbin::isClosing);
                say("closing");
            });
            System.exit(9);
        }
    },
    WITHOUT_BOBBINS_HOOK {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            Bobbin unhooked = unhooked();
            unhooked.pool("io").execute(() -> {
                await(unhooked::isClosing);
                say("drained");
            });
            onExit(slowly(() -> {
                say("closing: " + unhooked.isClosing());
                unhooked.close();
            }));
            System.exit(2);
        }
    },
    ONLY_A_HOOK_CLOSES {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            Bobbin unhooked = unhooked();
            onExit(() -> {
                unhooked.close();
                say("closed");
            });
            unhooked.pool("io").execute(() -> System.exit(2));
        }
    },
    A_RETURNED_STAGE_CALLS_EXIT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            CompletableFuture<String> answer = new CompletableFuture<>();
            CompletableFuture<?> exiting =
                    route(pool).submit(stageCall(() -> answer)).thenRun(() -> System.exit(4));
            route(pool).submit(stageCall(() -> exiting));
            await(() -> answer.getNumberOfDependents() > 0 && exiting.getNumberOfDependents() > 0);
            leaveWork(bobbin, pool);
            answer.complete("answered");
        }
    },
    A_CALLBACK_CALLS_EXIT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            CompletableFuture<String> answer = new CompletableFuture<>();
            route(pool).submit(stageCall(() -> answer)).thenRun(() -> System.exit(4));
            await(() -> answer.getNumberOfDependents() > 0);
            leaveWork(bobbin, pool);
            answer.complete("answered");
        }
    },
    A_RETURNED_CALL_CALLS_EXIT {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            route(pool)
                    .execute(stageCall(() -> pool.submit(() -> {
                        leaveWork(bobbin, pool);
                        System.exit(4);
                    })));
        }
    },
    TERMINATED_PAST_THE_DEADLINE {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            hurried(Duration.ZERO).execute(() -> {
                say("ready");
                await(Thread::interrupted);
                slowly(() -> say("cleaned up")).run();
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
            onExit(() -> Bobbin.create().pool("io").execute(slowly(ExitScenario::sayThread)));
        }
    },
    THE_DEADLINE_PASSES {
        @Override
        void run(Bobbin bobbin, ThreadPool pool) {
            route(hurried(Duration.ofMillis(50))).execute(voidCall(() -> new CompletableFuture<>().join()));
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
        pool.execute(() -> await(ExitScenario::isExiting));
        pool.execute(() -> bobbin.pool("io").execute(() -> say("drained")));
    }

    /** Returns once a call has made this thread wait for it, which shows that the exit hook has drained. */
    private static void awaitDrained(ThreadPool pool) {
        Thread caller = Thread.currentThread();
        await(() -> {
            AtomicBoolean returned = new AtomicBoolean();
            CompletableFuture<Boolean> waitedFor = pool.submit(() -> {
                await(() -> returned.get()
                        || caller.getState() == Thread.State.TIMED_WAITING
                        || caller.getState() == Thread.State.WAITING);
                return !returned.get();
            });
            returned.set(true);
            return waitedFor.join();
        });
    }

    private static CompletableFuture<String> afterATimer(ThreadPool pool) {
        CompletableFuture<String> fired = new CompletableFuture<>();
        pool.schedule(() -> fired.complete("fired"), 20, MILLISECONDS);
        return fired;
    }

    private static Bobbin unhooked() {
        return Bobbin.builder()
                .shutdownHook(false)
                .drainTimeout(Duration.ofDays(1))
                .build();
    }

    private static ThreadPool hurried(Duration drainTimeout) {
        return Bobbin.builder().drainTimeout(drainTimeout).build().pool("io");
    }

    /** Returns {@code step} after a pause, in which a JVM that does not wait for it would end. */
    private static Runnable slowly(Runnable step) {
        return () -> {
            long start = System.nanoTime();
            await(() -> System.nanoTime() - start > MILLISECONDS.toNanos(100));
            step.run();
        };
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    private static void sayThread() {
        say("ran on " + Thread.currentThread().getName().replaceAll("-\\d+$", ""));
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
