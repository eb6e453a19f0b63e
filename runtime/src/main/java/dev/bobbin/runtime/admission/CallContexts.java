package dev.bobbin.runtime.admission;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.context.CapturedContext;
import dev.bobbin.runtime.core.Cohort;
import dev.bobbin.runtime.core.CurrentSpec;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.Enqueuer;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.timer.CoarseClock;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.snapshot.WaitReason;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Makes the {@link CallContext}s of one pool. The one place where a task gets what it carries from its caller. */
public final class CallContexts {
    private final CurrentSpec spec;
    private final TaskEnvironment pool;
    private final PoolEvents events;
    private final Enqueuer enqueuer;
    private final DrainGate drainGate;
    private final Timer timer;
    private final CoarseClock clock;
    private final Executor timeoutExecutor;

    /** The calls that wait for a condition other than their key, and those that hold on after they were ended. */
    private final TaskList waitingCalls = new TaskList();

    private final List<WaitingRoom> rooms = new CopyOnWriteArrayList<>();
    private volatile boolean draining;

    /** Whether every task needs a context, whoever its caller is. */
    private volatile boolean always;

    public CallContexts(
            CurrentSpec spec,
            TaskEnvironment pool,
            PoolEvents events,
            Enqueuer enqueuer,
            DrainGate drainGate,
            Timer timer,
            CoarseClock clock,
            Executor timeoutExecutor) {
        this.spec = spec;
        this.pool = pool;
        this.events = events;
        this.enqueuer = enqueuer;
        this.drainGate = drainGate;
        this.timer = timer;
        this.clock = clock;
        this.timeoutExecutor = timeoutExecutor;
    }

    /** Follows a change of the spec or of the listeners, and the start of a drain. */
    public synchronized void refresh() {
        always = spec.get().traceCallers() || !events.listeners().ofTasks().isEmpty() || drainGate.isDraining();
    }

    /** Returns whether a task from the calling thread needs a context, even if its method asks for nothing. */
    public boolean areNeeded() {
        return always || pool.propagators().areNeeded();
    }

    /** Returns one for a call without conditions, with what its tally's {@linkplain MethodTally#sample sample} said. */
    public CallContext plain(Task<?> task, int weight) {
        return attach(new CallContext(task, events, weight));
    }

    /** Returns one for a call with conditions. It is {@code listedElsewhere} if it can wait only for a key, or in a room. */
    public ConditionalCall conditional(Task<?> task, boolean listedElsewhere) {
        return attach(new ConditionalCall(task, events, enqueuer, waitingCalls, listedElsewhere, clock.now()));
    }

    /** Takes from the calling thread what the call should carry, unless that is {@code given}. Throws what a propagator throws. */
    public void captureCaller(CallContext call, @Nullable CapturedContext given) {
        CallerTrace trace = spec.get().traceCallers() ? new CallerTrace() : null;
        call.setCaller(given != null ? given : pool.propagators().capture(), trace);
    }

    /** Puts a call from this thread into its cohort, if the Bobbin is draining. */
    public void joinCallersCohort(CallContext call) {
        Cohort cohort = drainGate.cohortOfCall(pool);
        if (cohort != null) {
            call.setCohort(cohort, drainGate);
            call.enterCohort();
        }
    }

    /** Notes the cohort that a task will be in when it falls due, if the Bobbin is draining. */
    public void noteTimersCohort(CallContext call) {
        if (drainGate.isDraining()) {
            call.setCohort(drainGate.cohortOfTimer(pool), drainGate);
        }
    }

    /** Readies a task that has fallen due, before it is given a permit. Returns its context, if it has or needs one. */
    public @Nullable CallContext fallingDue(Task<?> task, @Nullable Cohort cohort) {
        CallContext call = (CallContext) task.hooks();
        if (call == null && drainGate.isDraining()) {
            call = new CallContext(task, events, 0);
            // The task is shared already.
            VarHandle.storeStoreFence();
            task.attach(call);
        }
        if (call != null) {
            if (call.cohort() == null && drainGate.isDraining()) {
                call.setCohort(cohort != null ? cohort : drainGate.timers(), drainGate);
            }
            call.enterCohort();
            call.restartClock();
        }
        return call;
    }

    /** Queues a task that has been given a permit without asking, as soon as its conditions allow. Runs no user code. */
    public void start(Task<?> task, @Nullable CallContext call) {
        if (call == null || call.accepted()) {
            enqueuer.enqueue(task, call instanceof ConditionalCall conditional && conditional.isUrgent());
        }
    }

    /**
     * Gives a permit, even in a full or closed pool, to a task that does the work of accepted calls. A drain waits for it
     * as for {@code served}, and the pool's figures leave it out. The caller follows with {@link ConditionalCall#start}.
     */
    public void admitOnBehalf(ConditionalCall call, CallContext served) {
        Cohort cohort = served.cohort();
        if (cohort != null) {
            call.setCohort(cohort, drainGate);
            call.enterCohort();
        }
        call.leaveUncounted();
        pool.scheduler().reacquirePermit();
        call.task().initState(call.firstState());
    }

    public void add(WaitingRoom room) {
        rooms.add(room);
    }

    /** Returns those of the pool's calls that have had to wait for something other than their key. */
    public List<Task<?>> waitingCalls() {
        List<Task<?>> calls = new ArrayList<>();
        rooms.forEach(room -> room.addWaitingCalls(calls));
        calls.addAll(waitingCalls.tasks());
        return calls;
    }

    /** Counts the calls of {@link #waitingCalls} by what they wait for, and offers the oldest. */
    public void survey(Map<WaitReason, WaitCensus> byReason) {
        rooms.forEach(room -> room.survey(requireNonNull(byReason.get(WaitReason.BATCH))));
        waitingCalls.forEach((task, since) -> {
            WaitCensus census = byReason.get(Claims.listedUnder(task));
            if (census != null) {
                census.count(1);
                census.offerEarlier(task, since);
            }
        });
    }

    /** Visits the calls that have been ended and still hold their key or slot, among others. */
    public void forEachListed(ObjIntConsumer<Task<?>> visit) {
        waitingCalls.forEach(visit);
    }

    public void beginDrain() {
        draining = true;
        for (WaitingRoom room : rooms) {
            room.sendWhatIsDue();
        }
    }

    public boolean isDraining() {
        return draining || drainGate.isDraining();
    }

    private <C extends CallContext> C attach(C call) {
        Task<?> task = call.task();
        if (task.method().timeoutNanos() != 0) {
            call.setTimeout(new CallTimeout(task, timer, timeoutExecutor));
        }
        task.attach(call);
        return call;
    }
}
