package dev.bobbin.runtime.resilience;

import static java.util.Objects.requireNonNull;

import dev.bobbin.Policy;
import dev.bobbin.runtime.admission.CallObserver;
import dev.bobbin.runtime.admission.CallSetup;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.admission.WaitCensus;
import dev.bobbin.runtime.admission.WaitingRoom;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.method.BatchSpec;
import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.task.BobbinFuture;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.timer.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One method's {@code @Batched}. Its calls never run: each waits here with its permit, until a batch gives it its result.
 *
 * <p>A batch is a task of its own, which has no caller and is hidden from the pool's figures. It is sent empty, when
 * calls are due and there is a slot, and takes its calls only as it starts. So they go on gathering while it waits for
 * its limit or a worker, and can leave until then. At most one batch is empty at a time, which keeps them in order. A
 * batch has its slot over all its attempts, for the same reason.
 *
 * <p>This object's monitor guards the waiting calls, the batches under way, and which call is in which. Callers would
 * spend most of their time contending for it, so they push onto a stack of arrivals, which the monitor's holder moves to
 * the waiting calls. A caller pushes and then reads {@link #gathering}; {@link #send} writes that and then collects.
 */
final class Batcher implements WaitingRoom, Recovery.Step {
    /** Calls to other objects are passed over, but only so many for each place in a batch. */
    private static final long LOOK_AHEAD = 16;

    private final MethodEntry method;
    private final MethodShape.Batch shape;
    private final boolean returnsStage;
    private final MethodReporter reporter;
    private final CallServices pool;
    private final Consumer<ConditionalCall> guards;
    private final Timer timer;
    private final WakeUp wakeUp;

    private final Chain<Element> waiting = new Chain<>();
    private final List<Batch> underWay = new ArrayList<>();

    /** The one of those that has yet to take its calls. */
    private @Nullable Batch empty;

    /** The batches that have taken their calls, until those have their results. */
    private final List<Batch> carrying = new ArrayList<>();

    /** Newest first, linked through {@code later}. */
    private final AtomicReference<@Nullable Element> arrivals = new AtomicReference<>();

    /** Whether a batch is yet to start or to end before another can be sent, and will then see to the arrivals. */
    private volatile boolean gathering;

    Batcher(
            MethodEntry method,
            MethodShape shape,
            MethodReporter reporter,
            CallServices pool,
            Consumer<ConditionalCall> guards) {
        this.method = method;
        this.shape = requireNonNull(shape.batch());
        this.returnsStage = shape.returnsStage() || method.spec().retry() != null;
        this.reporter = reporter;
        this.pool = pool;
        this.guards = guards;
        this.timer = pool.shared().mode().timer();
        this.wakeUp = new WakeUp(timer, this::sendWhatIsDue);
        method.addListener(this::sendWhatIsDue);
        pool.contexts().add(this);
    }

    CallSetup setupFor(BatchTarget target) {
        return new CallSetup() {
            @Override
            public void prepare(ConditionalCall call, @Nullable Object element) {
                TrailEntry.add(call);
                call.require(new Element(call, target, element));
            }

            @Override
            public boolean listsWaitingCalls() {
                return true;
            }
        };
    }

    @Override
    public void sendWhatIsDue() {
        send();
        pool.shared().mode().takeOverWork();
    }

    @Override
    public void retry(Object what) {
        if (what instanceof Batch batch) {
            batch.deliver();
        }
        sendWhatIsDue();
    }

    @Override
    public synchronized void addWaitingCalls(List<Task<?>> calls) {
        collectArrivals();
        for (Element element = waiting.first(); element != null; element = element.later) {
            calls.add(element.call.task());
        }
    }

    @Override
    public synchronized void survey(WaitCensus census) {
        collectArrivals();
        for (Batch batch : underWay) {
            census.count(batch.callsLeft);
            for (Task<?> call : batch.calls) {
                if (!call.isDecided()
                        && !census.offer(call, ((ConditionalCall) requireNonNull(call.hooks())).madeAt())) {
                    break;
                }
            }
        }
        census.count(waiting.size());
        Element next = waiting.first();
        while (next != null && census.offer(next.call.task(), next.call.madeAt())) {
            next = next.later;
        }
    }

    /** Adds the batches that have calls, each with those. */
    synchronized void addBatches(Map<Task<?>, List<Task<?>>> batches) {
        for (Batch batch : carrying) {
            batches.put(batch, List.copyOf(batch.calls));
        }
    }

    /** Sends a batch, if one is due. Runs no user code. */
    private void send() {
        Batch batch;
        Element oldest;
        try {
            synchronized (this) {
                gathering = !hasFreeSlot();
                if (gathering) {
                    return;
                }
                collectArrivals();
                oldest = waiting.first();
                if (oldest == null || !isDue(oldest)) {
                    return;
                }
                batch = new Batch();
                underWay.add(batch);
                empty = batch;
                gathering = true;
                pool.contexts().admitOnBehalf(batch.context, oldest.call);
            }
        } catch (VirtualMachineError e) {
            pool.shared().recovery().defer(this, this);
            return;
        }
        batch.context.start();
        // Waits for the calls now depend on this batch.
        oldest.call.task().sourcesChanged();
    }

    private boolean hasFreeSlot() {
        return empty == null && underWay.size() < slots();
    }

    private void push(Element element) {
        do {
            element.later = arrivals.get();
        } while (!arrivals.compareAndSet(element.later, element));
    }

    private void collectArrivals() {
        Element oldest = null;
        for (Element next = arrivals.get() == null ? null : arrivals.getAndSet(null); next != null; ) {
            Element element = next;
            next = element.later;
            element.later = oldest;
            oldest = element;
        }
        while (oldest != null) {
            Element element = oldest;
            oldest = element.later;
            element.later = null;
            element.isWaiting = true;
            waiting.add(element);
        }
    }

    private synchronized void pushWithin(int queued, Element element) {
        collectArrivals();
        if (waiting.size() >= queued && !(waiting.size() == 0 && hasFreeSlot())) {
            throw reporter.limitRejects(queued);
        }
        push(element);
    }

    /** If only time is lacking, sets the wake-up. */
    private boolean isDue(Element oldest) {
        BatchSpec spec = spec();
        if (spec.maxDelayNanos() == 0
                || waiting.size() >= spec.maxSize()
                || pool.contexts().isDraining()) {
            return true;
        }
        long dueAt = Timer.after(oldest.arrivedAt, spec.maxDelayNanos());
        boolean due = dueAt <= timer.now();
        wakeUp.set(due ? WakeUp.NEVER : dueAt);
        return due;
    }

    private BatchSpec spec() {
        return requireNonNull(method.spec().batch());
    }

    private int slots() {
        LimitSpec limit = method.spec().limit();
        return limit == null || limit.concurrent() == LimitSpec.UNLIMITED ? 1 : limit.concurrent();
    }

    /** One call, as the condition that it never gets past. */
    private final class Element extends Chain.Link<Element> {
        // Not final, which would cost a fence per call. The stack of arrivals publishes them.
        private ConditionalCall call;
        private BatchTarget target;
        private @Nullable Object value;

        /** Zero if there was no delay then, so that the call stays due if one is set later. */
        private long arrivedAt;

        private boolean isWaiting;
        private @Nullable Batch batch;

        Element(ConditionalCall call, BatchTarget target, @Nullable Object value) {
            this.call = call;
            this.target = target;
            this.value = value;
        }

        @Override
        protected boolean acquire(boolean waits) {
            if (!waits) {
                return false;
            }
            LimitSpec limit = method.spec().limit();
            arrivedAt = spec().maxDelayNanos() == 0 ? 0 : timer.now();
            if (limit == null || limit.queued() == LimitSpec.UNLIMITED) {
                push(this);
            } else {
                pushWithin(limit.queued(), this);
            }
            // Re-check: a timeout that came first did not find the call.
            if (call.task().isDecided()) {
                release();
            } else if (!gathering) {
                send();
            }
            return false;
        }

        @Override
        protected void release() {
            Batch own = batch;
            if (own != null && own.isDecided()) {
                return;
            }
            Batch needless = null;
            Element behind;
            synchronized (Batcher.this) {
                collectArrivals();
                behind = later;
                if (isWaiting) {
                    isWaiting = false;
                    waiting.remove(this);
                    if (waiting.size() == 0) {
                        needless = empty;
                        empty = null;
                    }
                } else if (batch != null) {
                    needless = --batch.callsLeft == 0 ? batch : null;
                    batch = null;
                }
            }
            if (behind != null) {
                behind.call.task().sourcesChanged();
            }
            if (needless != null) {
                needless.stop(call.hasTimedOut());
            }
        }

        /** Only the first waiting call names the batches, so that a change of those concerns one call and not all. */
        @Override
        protected boolean addBlockers(List<BobbinFuture<?>> blockers) {
            synchronized (Batcher.this) {
                collectArrivals();
                if (batch != null) {
                    blockers.add(batch);
                } else if (earlier != null) {
                    blockers.add(earlier.call.task());
                } else if (isWaiting && empty != null) {
                    blockers.add(empty);
                } else if (isWaiting && underWay.size() >= slots()) {
                    // One that has been given up is done as a future, which errs on the side of waiting.
                    blockers.addAll(underWay);
                }
            }
            return false;
        }

        @Override
        protected boolean waitsForTime() {
            synchronized (Batcher.this) {
                return isWaiting && hasFreeSlot();
            }
        }

        @Override
        protected boolean isHeldByCaller() {
            synchronized (Batcher.this) {
                return underWay.size() >= slots() && underWay.stream().anyMatch(other -> isOnCallersStack(other));
            }
        }
    }

    private final class Batch extends Task<@Nullable Object> implements Recoverable, CallObserver {
        private final ConditionalCall context;

        // Set under the lock as the batch starts.
        private List<Task<@Nullable Object>> calls = List.of();
        private @Nullable BatchTarget target;
        private @Nullable BatchContents contents;
        private int callsLeft;

        private @Nullable Throwable failure;

        Batch() {
            MethodConfig config = new MethodConfig(
                    pool.environment(),
                    reporter.method(),
                    Policy.POOL_DEFAULT,
                    method.spec().priority(),
                    0,
                    returnsStage,
                    method.tally());
            bind(config, false);
            expectReader();
            context = pool.contexts().conditional(this, false);
            context.inheritCaller(null);
            context.observe(this);
            guards.accept(context);
        }

        @Override
        public void started() {
            Element next = takeCalls();
            if (calls.isEmpty()) {
                tryCancel(false);
                return;
            }
            reporter.counters().batches.increment();
            reporter.counters().batchedCalls.add(calls.size());
            send();
            for (Task<?> call : calls) {
                call.sourcesChanged();
            }
            if (next != null) {
                next.call.task().sourcesChanged();
            }
        }

        /** Returns the oldest call that is left waiting. */
        @SuppressWarnings("unchecked") // The processor has matched the facade's type with the method's.
        private @Nullable Element takeCalls() {
            synchronized (Batcher.this) {
                if (empty != this) {
                    return null;
                }
                collectArrivals();
                Element next = requireNonNull(waiting.first());
                int most = Math.min(waiting.size(), spec().maxSize());
                List<Task<@Nullable Object>> taken = new ArrayList<>(most);
                List<@Nullable Object> values = new ArrayList<>(most);
                contents = new BatchContents(shape, values);
                carrying.add(this);
                target = next.target;
                Object service = target.service();
                for (long left = most * LOOK_AHEAD; next != null && taken.size() < most && left > 0; left--) {
                    Element element = next;
                    next = element.later;
                    if (element.target.service() == service) {
                        waiting.remove(element);
                        element.isWaiting = false;
                        element.batch = this;
                        element.call.markCarried();
                        taken.add((Task<@Nullable Object>) element.call.task());
                        values.add(element.value);
                    }
                }
                calls = taken;
                callsLeft = taken.size();
                empty = null;
                return waiting.first();
            }
        }

        @Override
        public @Nullable Object invoke() throws Throwable {
            return requireNonNull(target).invoke(requireNonNull(contents).argument());
        }

        @Override
        public @Nullable Object recover(Throwable cause) throws Throwable {
            return requireNonNull(target).recover(requireNonNull(contents).argument(), cause);
        }

        /** Nobody is left to want the result. The body is stopped only if it has outlasted its last call's timeout. */
        void stop(boolean timedOut) {
            if (timedOut) {
                context.timeOut(
                        Outcome.TIMED_OUT,
                        new TimeoutException(taskName() + " did not end within its calls' timeouts."));
            } else {
                tryCancel(false);
            }
        }

        /** The slot is free before the calls get their results, since their callbacks may wait for another batch. */
        @Override
        public void workEnded() {
            synchronized (Batcher.this) {
                underWay.remove(this);
            }
            send();
        }

        @Override
        public void published(@Nullable Throwable failure) {
            this.failure = failure;
            try {
                deliver();
            } catch (VirtualMachineError e) {
                pool.shared().recovery().defer(Batcher.this, this);
            }
        }

        /** Gives the calls their results. Can be done again. */
        void deliver() {
            // One that a stopped or threadless pool has ended takes calls all the same, or they would wait for ever.
            takeCalls();
            List<Task<@Nullable Object>> served = calls;
            if (served.isEmpty()) {
                return;
            }
            BatchContents own = requireNonNull(contents);
            if (failure == null) {
                own.shareOut(join(), served, reporter.method());
            } else if (!wasImposed() || failure instanceof TimeoutException) {
                // The last attempt's timeout ends the batch from outside, but is its failure all the same.
                BatchContents.failAll(served, Outcome.FAILED, failure);
            } else if (failure instanceof RejectedExecutionException) {
                BatchContents.failAll(served, Outcome.REJECTED, failure);
            } else {
                served.forEach(call -> call.cancelIfNotStarted(Outcome.CANCELLED, "The call's batch was stopped."));
            }
        }

        @Override
        public boolean holdsUpOthers() {
            synchronized (Batcher.this) {
                collectArrivals();
                return waiting.size() > 0 && !hasFreeSlot() && underWay.indexOf(this) == underWay.size() - 1;
            }
        }

        @Override
        public void ended(@Nullable Throwable failure) {
            synchronized (Batcher.this) {
                carrying.remove(this);
            }
            // If it never started, it has only now stopped being the empty one.
            send();
        }
    }
}
