package dev.bobbin.runtime.admission;

import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.core.BlockedSubmitters;
import dev.bobbin.runtime.core.CapacityPermits;
import dev.bobbin.runtime.core.CurrentSpec;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.Rejections;
import dev.bobbin.runtime.task.Milestone;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.StackGuard;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The policy {@code BLOCK}: the caller waits until the pool has room for its task. */
public final class BlockingSubmit {
    private static final long ANY_NUMBER = Long.MAX_VALUE / 4;

    /** A task whose caller has a time limit of its own. */
    public interface Impatient {
        long nanosLeft();
    }

    private final CurrentSpec spec;
    private final CapacityPermits permits;
    private final BlockedSubmitters blockedSubmitters;
    private final WorkerSet workers;
    private final CallContexts contexts;
    private final Acceptor acceptor;
    private final DrainGate drainGate;
    private final Rejections rejections;

    public BlockingSubmit(
            CurrentSpec spec,
            CapacityPermits permits,
            BlockedSubmitters blockedSubmitters,
            WorkerSet workers,
            CallContexts contexts,
            Acceptor acceptor,
            DrainGate drainGate,
            Rejections rejections) {
        this.spec = spec;
        this.permits = permits;
        this.blockedSubmitters = blockedSubmitters;
        this.workers = workers;
        this.contexts = contexts;
        this.acceptor = acceptor;
        this.drainGate = drainGate;
        this.rejections = rejections;
    }

    /** Returns as {@link SaturationHandler}'s steps do. */
    @Nullable
    RejectedExecutionException submit(Task<?> task, @Nullable CallContext call) {
        StackGuard.checkShallow();
        long nanos = Durations.nanos(spec.get().blockTimeout());
        if (task instanceof Impatient impatient) {
            nanos = Math.min(nanos, impatient.nanosLeft());
        }
        CallTimeout timeout = call == null ? null : call.timeout();
        if (timeout != null) {
            nanos = Math.min(nanos, timeout.nanosLeft());
        }
        return workers.includes(Worker.calling())
                ? lendTurn(task, call != null ? call : contexts.plain(task, 0), nanos)
                : awaitPermit(task, call, nanos);
    }

    private @Nullable RejectedExecutionException awaitPermit(Task<?> task, @Nullable CallContext call, long nanos) {
        boolean[] accepted = {false};
        blockedSubmitters.await(() -> isClosedTo(task) || (accepted[0] = acceptor.tryAccept(task, call, 0)), nanos);
        return accepted[0] ? null : gaveUp(task);
    }

    /**
     * The pool's own worker may be waiting for its own permit. So its task is accepted beyond the capacity, and it waits,
     * lending its turn, until that task has given the permit back.
     */
    private @Nullable RejectedExecutionException lendTurn(Task<?> task, CallContext call, long nanos) {
        if (call instanceof ConditionalCall conditional && conditional.isHeldByCaller()) {
            return rejections.of(task, "it is full", null);
        }
        Milestone released = call.untilPermitReleased();
        if (!acceptor.tryAccept(task, call, ANY_NUMBER)) {
            return gaveUp(task);
        }
        try {
            released.get(nanos, TimeUnit.NANOSECONDS);
            return null;
        } catch (TimeoutException e) {
            // A call that has started stands. It may need a lock that its caller holds, so that one goes on.
            return task.hasLeftQueue() || call.hasStarted() ? null : gaveUp(task);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return gaveUp(task);
        } catch (ExecutionException | IllegalStateException e) {
            return rejections.of(task, "it is full, and its own worker cannot wait for room", e);
        }
    }

    private boolean isClosedTo(Task<?> task) {
        return permits.isClosed() || drainGate.rejectsCall(task.environment());
    }

    private RejectedExecutionException gaveUp(Task<?> task) {
        String reason = isClosedTo(task)
                ? Rejections.SHUT_DOWN
                : Thread.currentThread().isInterrupted()
                        ? "it is full, and the caller was interrupted"
                        : "it stayed full";
        return rejections.of(task, reason, null);
    }
}
