package dev.bobbin.stress.property;

import static dev.bobbin.stress.property.Scenario.pick;

import dev.bobbin.stress.Patience;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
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
    volatile Future<?> future;

    /** Whether the refusal was thrown at the caller. */
    volatile boolean refused;

    volatile boolean handedBack;

    /** Set before any attempt to end the task from outside. */
    volatile boolean meddledWith;

    /** Whether the body ran on the executor that the rejection handler chose. */
    volatile boolean ranElsewhere;

    private final Trial trial;
    private final Body body;
    private final SplittableRandom random;
    private final CompletableFuture<Object> stage = new CompletableFuture<>();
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
    }

    private Probe(Probe parent) {
        trial = parent.trial;
        sequence = parent.sequence;
        random = parent.random.split();
        way = Way.CALL;
        body = pick(random, BODIES);
        fails = random.nextInt(5) == 0;
        key = NO_KEY;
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
            throw new Planned(this);
        }
        return this;
    }

    CompletionStage<Object> callForStage() {
        runBody();
        Runnable ending = fails ? () -> stage.completeExceptionally(new Planned(this)) : () -> stage.complete(this);
        if (random.nextBoolean()) {
            ending.run();
        } else {
            trial.runElsewhere(ending);
        }
        return stage;
    }

    private void runBody() {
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
        try {
            ((CompletableFuture<?>) child.future).join();
        } catch (CompletionException | CancellationException e) {
            // The audit judges the child's outcome.
        }
    }

    @Override
    public String toString() {
        return way + " " + body + " #" + sequence + " (key=" + key + ", fails=" + fails + ", runs=" + runs
                + ", reports=" + reports + ", refused=" + refused + ", meddledWith=" + meddledWith + ")";
    }
}
