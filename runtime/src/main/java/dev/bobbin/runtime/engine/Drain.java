package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.worker.Worker;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits, under one deadline, for some pools to fall quiet. It polls, so that finishing a task has nobody to tell. */
final class Drain {
    private static final long FIRST_NAP_NANOS = 20_000;
    private static final long LONGEST_NAP_NANOS = 5_000_000;

    private final Host host;
    private final List<Engine> engines;
    private final long start = System.nanoTime();
    private final long limitNanos;
    private boolean countsScheduled;

    Drain(Host host, List<Engine> engines, long limitNanos) {
        this.host = host;
        this.engines = engines;
        this.limitNanos = limitNanos;
    }

    /** Returns false if the deadline passed, or the calling thread is interrupted, before all were quiet. */
    boolean awaitQuiet() {
        if (host.driving != null) {
            while (host.driving.runNextTask()) {}
            return isQuiet();
        }
        for (long nap = FIRST_NAP_NANOS; !isQuiet(); nap = Math.min(nap * 2, LONGEST_NAP_NANOS)) {
            long left = limitNanos - (System.nanoTime() - start);
            if (left <= 0 || Thread.currentThread().isInterrupted()) {
                return false;
            }
            if (nap == LONGEST_NAP_NANOS && host.closing.isExiting()) {
                excuseExitingWorkers();
            }
            LockSupport.parkNanos(this, Math.min(nap, left));
        }
        return true;
    }

    /** As {@link #awaitQuiet}, for pools whose schedules are cancelled: a task may have been falling due just then. */
    boolean awaitEmpty() {
        countsScheduled = true;
        return awaitQuiet();
    }

    /** Work can move to a pool that has already been looked at, but not without being counted as submitted. */
    private boolean isQuiet() {
        long before = submissions(engines);
        for (Engine engine : engines) {
            if ((countsScheduled && engine.scheduler().pending() > 0) || !engine.isQuiet()) {
                return false;
            }
        }
        return submissions(engines) == before;
    }

    static long submissions(List<Engine> engines) {
        long sum = 0;
        for (Engine engine : engines) {
            sum += engine.places.taken() + engine.tally.unplaced();
        }
        return sum;
    }

    /** A task that has called {@code System.exit} never returns. Only its stack tells. */
    private void excuseExitingWorkers() {
        for (Engine engine : engines) {
            for (Worker worker : engine.workers.started()) {
                if (!worker.isExcused() && isInExit(worker.thread())) {
                    worker.setExcused(true);
                }
            }
        }
    }

    private static boolean isInExit(Thread thread) {
        if (thread.getState() == Thread.State.RUNNABLE || thread.getState() == Thread.State.TIMED_WAITING) {
            return false;
        }
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals("java.lang.Runtime")
                    && frame.getMethodName().equals("exit")) {
                return true;
            }
        }
        return false;
    }

    /** Waits for threads to end, for at most {@code nanos} in all. An interrupt is kept for later. */
    static void join(List<Thread> threads, long nanos) {
        boolean interrupted = false;
        long start = System.nanoTime();
        for (Thread thread : threads) {
            long left;
            while (thread != Thread.currentThread()
                    && thread.isAlive()
                    && (left = nanos - (System.nanoTime() - start)) > 0) {
                try {
                    TimeUnit.NANOSECONDS.timedJoin(thread, left);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
