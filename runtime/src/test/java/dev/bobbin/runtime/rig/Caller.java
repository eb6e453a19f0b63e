package dev.bobbin.runtime.rig;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.runtime.rig.Await.until;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** A thread outside every pool that makes one call, for calls that block. */
public final class Caller<T> extends FutureTask<T> {
    private final Thread thread = new Thread(this, "caller");

    private Caller(Callable<T> body) {
        super(body);
    }

    public static <T> Caller<T> start(Callable<T> body) {
        Caller<T> caller = new Caller<>(body);
        caller.thread.setDaemon(true);
        caller.thread.start();
        return caller;
    }

    public static Caller<Object> run(Runnable body) {
        return start(Executors.callable(body));
    }

    /** Runs {@code body} on this many threads at once, and waits for them all. */
    public static void together(int threads, Runnable body) {
        CyclicBarrier start = new CyclicBarrier(threads);
        List<Caller<?>> callers = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            callers.add(start(() -> {
                start.await();
                body.run();
                return null;
            }));
        }
        callers.forEach(Await::resultOf);
    }

    public static boolean isParked(Thread thread) {
        Thread.State state = thread.getState();
        return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    }

    /** Waits until the call is blocked, and fails if it returns instead. */
    public Caller<T> blocked() {
        until(() -> isParked(thread) || isDone());
        assertWithMessage("the call has returned").that(isDone()).isFalse();
        return this;
    }

    public Thread thread() {
        return thread;
    }
}
