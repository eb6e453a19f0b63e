package dev.bobbin.stress.property;

import static dev.bobbin.stress.property.Scenario.pick;

import dev.bobbin.QueueOrder;
import dev.bobbin.stress.Patience;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** One task of a {@link Trial}: what it is to do, and what was seen of it. Its result is itself. */
final class Probe implements Runnable {
    static final int KEYS = 3;
    static final int NO_KEY = -1;

    /** The way into the pool. */
    enum Way {
        EXECUTE,
        VOID_CALL,
        SUBMIT,
        SCHEDULE,
        CALL,
        TIMED_CALL,
        STAGE_CALL
    }

    /** A step on the way to the body at which a propagator or the key throws, once. */
    enum Trap {
        CAPTURE,
        ATTACH,
        HASH_KEY
    }

    private enum Body {
        RETURN,
        SPIN,
        NAP,
        INTERRUPT_ITSELF,
        JOIN_CHILD
    }

    private static final List<Way> WAYS = List.of(Way.values());
    private static final List<Body> BODIES =
            List.of(Body.RETURN, Body.RETURN, Body.SPIN, Body.SPIN, Body.NAP, Body.INTERRUPT_ITSELF, Body.JOIN_CHILD);

    final Way way;
    final int key;
    final boolean fails;
    final Thread caller = Thread.currentThread();

    /** Rises with each call of one caller. */
    final int sequence;

    final AtomicInteger runs = new AtomicInteger();
    final AtomicInteger reports = new AtomicInteger();
    final AtomicBoolean captured = new AtomicBoolean();
    volatile Future<?> future;

    /** Whether the rejection was thrown at the caller. */
    volatile boolean rejected;

    volatile boolean handedBack;

    /** Set before any attempt to end the task from outside. */
    volatile boolean meddledWith;

    /** Whether the body ran on the executor that the rejection handler chose. */
    volatile boolean ranElsewhere;

    private final Trial trial;
    private final Body body;
    private final SplittableRandom random;
    private final CompletableFuture<Object> stage = new CompletableFuture<>();
    private final Trap trap;
    private final AtomicBoolean trapped = new AtomicBoolean();
    private volatile Thread ranOn;
    private volatile boolean bodyEnded;

    Probe(Trial trial, SplittableRandom random, int sequence) {
        this.trial = trial;
        this.sequence = sequence;
        this.random = random.split();
        way = pick(random, WAYS);
        body = pick(random, BODIES);
        fails = random.nextInt(5) == 0;
        boolean viaFacade = way != Way.EXECUTE && way != Way.SUBMIT && way != Way.SCHEDULE;
        key = viaFacade && random.nextInt(3) == 0 ? random.nextInt(KEYS) : NO_KEY;
        trap = random.nextInt(8) == 0 ? pick(random, List.of(Trap.values())) : null;
    }

    private Probe(Probe parent) {
        trial = parent.trial;
        sequence = parent.sequence;
        random = parent.random.split();
        way = Way.CALL;
        body = pick(random, BODIES);
        fails = random.nextInt(5) == 0;
        key = NO_KEY;
        trap = null;
    }

    void reach(Trap step) {
        if (step == trap && trapped.compareAndSet(false, true)) {
            Planned.raise(this, sequence);
        }
    }

    boolean wasTrapped() {
        return trapped.get();
    }

    /** Returns an object that equals those of the other probes with this key. */
    Object keyObject() {
        return new Key(this);
    }

    boolean hasFuture() {
        return way != Way.EXECUTE && way != Way.VOID_CALL;
    }

    boolean mayHoldKey() {
        return !bodyEnded || (way == Way.STAGE_CALL && !stage.isDone());
    }

    @Override
    public void run() {
        call();
    }

    Object call() {
        runBody();
        if (fails) {
            Planned.raise(this, sequence);
        }
        return this;
    }

    CompletionStage<Object> callForStage() {
        runBody();
        Runnable ending =
                fails ? () -> stage.completeExceptionally(Planned.of(this, sequence)) : () -> stage.complete(this);
        if (random.nextBoolean()) {
            ending.run();
        } else {
            trial.runElsewhere(ending);
        }
        return stage;
    }

    private void runBody() {
        ranOn = Thread.currentThread();
        runs.incrementAndGet();
        trial.started(this);
        switch (body) {
            case RETURN, INTERRUPT_ITSELF -> {}
            case SPIN -> Patience.spin(random.nextInt(5_000));
            case NAP -> LockSupport.parkNanos(random.nextInt(50_000));
            case JOIN_CHILD -> joinChild();
        }
        Thread self = Thread.currentThread();
        ranElsewhere = self.getName().equals(Trial.ELSEWHERE);
        if (self.isInterrupted() && !meddledWith && way != Way.TIMED_CALL && !trial.scenario.stopsTasks()) {
            trial.fault("was interrupted, though nobody had cancelled it", this);
        }
        if (body == Body.INTERRUPT_ITSELF && trial.isPoolThread(self)) {
            self.interrupt();
        }
        bodyEnded = true;
    }

    private void joinChild() {
        Probe child = new Probe(this);
        trial.send(child, random);
        boolean ranOnItsCaller = child.runs.get() > 0;
        try {
            ((CompletableFuture<?>) child.future).join();
        } catch (CompletionException | CancellationException e) {
            // The audit judges the child's outcome.
        } catch (IllegalStateException | RejectedExecutionException e) {
            if (!trial.scenario.flakyThreads()) {
                trial.fault("could not wait, though a spare thread could start: " + e, this);
            }
        }
        if (ranOn.equals(child.ranOn) && !ranOnItsCaller && trial.scenario.order() != QueueOrder.WORK_STEALING) {
            trial.fault("ran the call that it joined inside its own body", this);
        }
    }

    @Override
    public String toString() {
        return way + " " + body + " #" + sequence + " (key=" + key + ", fails=" + fails + ", trap=" + trap + ", runs="
                + runs + ", reports=" + reports + ", rejected=" + rejected + ", meddledWith=" + meddledWith + ")";
    }

    private record Key(Probe probe) {
        @Override
        public int hashCode() {
            probe.reach(Trap.HASH_KEY);
            return probe.key;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key that && that.probe.key == probe.key;
        }
    }
}
