package dev.bobbin.runtime.executor;

import dev.bobbin.pool.Alarm;
import dev.bobbin.runtime.admission.Admission;
import dev.bobbin.runtime.admission.CallContexts;
import dev.bobbin.runtime.core.CapacityPermits;
import dev.bobbin.runtime.core.PoolCounters;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.core.SharedServices;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.schedule.DelayScheduler;
import dev.bobbin.runtime.task.TaskEnvironment;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;

/** What the methods of facades and schedules need of their pool. */
public record CallServices(
        TaskEnvironment environment,
        Admission admission,
        CallContexts contexts,
        DelayScheduler scheduler,
        PoolEvents events,
        PoolCounters counters,
        CapacityPermits permits,
        Executor timeoutExecutor,
        SharedServices shared,
        MethodRegistry methods,
        PoolOwner owner) {

    /** Logs an alarm that none of the pool's own detectors has raised, and passes it to the listeners. */
    public void raise(Alarm alarm) {
        shared.log().write(alarm.recovered() ? Level.INFO : Level.WARNING, alarm.message(), null);
        events.alarm(alarm);
    }
}
