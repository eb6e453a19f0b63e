package dev.bobbin.runtime.engine;

import dev.bobbin.pool.ThreadPool.State;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A pool's way from running to terminated.
 *
 * <p>What keeps tasks out is a bit in {@link Places}; the state here is what users see. A closed pool terminates when it
 * has no scheduled, placed or tracked task and no worker. A task moves only forwards through those three, and is entered
 * in the next before it leaves the last, so reading them in that order cannot miss one. Whoever takes away what may be
 * the last of any calls {@link #tryTerminate}.
 */
final class Lifecycle {
    private final Engine engine;
    private final CountDownLatch terminated = new CountDownLatch(1);
    private volatile State state = State.RUNNING;
    private volatile boolean guarded;
    private volatile boolean runsOnCallers;

    Lifecycle(Engine engine) {
        this.engine = engine;
    }

    State state() {
        return state;
    }

    boolean isGuarded() {
        return guarded;
    }

    /** Returns whether the calling thread may still submit. */
    boolean acceptsCaller() {
        return !engine.places.isClosed() && (!guarded || engine.host.isCalledByTask());
    }

    /** Returns whether the JVM is past draining this pool, so that a call can only run on its caller. */
    boolean runsOnCallers() {
        return runsOnCallers;
    }

    synchronized void pause() {
        // A stopped pool has to see off the tasks that raced with the stop.
        if (state.compareTo(State.STOP) < 0) {
            engine.gate.close();
        }
    }

    void resume() {
        engine.gate.open();
        if (!engine.workers.signalIfWorkWaits()) {
            Leftovers.refuseWaiting(engine, null);
        }
    }

    /** Refuses everyone but the Bobbin's own running work. */
    void guard() {
        guarded = true;
        engine.places.guard();
        engine.scheduler().stop();
        advanceTo(State.SHUTDOWN);
        engine.vacancies.wakeAll();
    }

    /** Sends all further calls to their callers, unless the application has shut the pool down. */
    void handOverToCallers() {
        runsOnCallers = state == State.RUNNING;
        bar();
    }

    void shutdown() {
        runsOnCallers = false;
        // First, so that no one-off thread starts in a pool that has terminated.
        engine.workers.close();
        bar();
        advanceTo(State.SHUTDOWN);
        engine.scheduler().cancelPeriodic();
        tryTerminate();
    }

    List<Runnable> shutdownNow() {
        runsOnCallers = false;
        Leftovers leftovers = new Leftovers(engine, false);
        stop(leftovers);
        return leftovers.executed();
    }

    /** Ends a drain that has run out of time. Nobody gets a list back, so everything unfinished is reported. */
    void abandon() {
        stop(new Leftovers(engine, true));
    }

    void tryTerminate() {
        State seen = state;
        if ((seen == State.SHUTDOWN || seen == State.STOP)
                && engine.places.isClosed()
                && engine.scheduler().pending() == 0
                && engine.places.held() == 0
                && !engine.hasTracked()
                && engine.workers.areGone()
                && advanceTo(State.TIDYING)) {
            engine.announceTermination();
            advanceTo(State.TERMINATED);
            terminated.countDown();
        }
    }

    boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return terminated.await(timeout, unit);
    }

    private void bar() {
        engine.scheduler().stop();
        engine.places.close();
        engine.vacancies.wakeAll();
    }

    private void stop(Leftovers leftovers) {
        engine.workers.close();
        bar();
        // The gate keeps the workers from taking what is being given up.
        synchronized (this) {
            engine.gate.close();
            advanceTo(State.STOP);
        }
        leftovers.stopStarted();
        engine.scheduler().cancelAll();
        leftovers.giveUpWaiting();
        // A task that had its place but was not yet queued counts as started: it runs, interrupted.
        resume();
        tryTerminate();
    }

    private synchronized boolean advanceTo(State next) {
        boolean advances = state.compareTo(next) < 0;
        if (advances) {
            state = next;
        }
        return advances;
    }
}
