package dev.bobbin.runtime.executor;

import dev.bobbin.runtime.core.PoolActivity;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.worker.WorkerSet;

/** What a Bobbin steers one of its pools by. */
public record PoolParts(
        BobbinThreadPool pool,
        TaskEnvironment environment,
        RunQueue queue,
        WorkerSet workers,
        PoolActivity activity,
        PoolUpkeep upkeep,
        PoolShutdown shutdown) {}
