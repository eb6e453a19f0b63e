package dev.bobbin.runtime.worker;

import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.Wait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The waits of other pools' workers for tasks in this pool's queue. While every worker here is itself waiting, those
 * tasks depend on whatever these workers wait for. Passing the demands on is what frees two full pools that wait for
 * each other.
 */
final class CrossPoolWaits {
    private final WorkerRegistry registry;
    private final IdleWorkers idle;

    /** Each wait, with the tasks here that it has reached. */
    private final Map<Wait, WantedTasks> waits = new HashMap<>();

    private volatile boolean any;

    CrossPoolWaits(WorkerRegistry registry, IdleWorkers idle) {
        this.registry = registry;
        this.idle = idle;
    }

    void add(Wait waiting, Task<?> queued) {
        boolean fresh;
        synchronized (this) {
            WantedTasks wanted = waits.get(waiting);
            if (wanted == null) {
                wanted = new WantedTasks();
                waits.put(waiting, wanted);
                any = true;
                waiting.whenOver(() -> remove(waiting));
            }
            fresh = wanted.peek() == null;
            wanted.add(queued);
        }
        if (fresh) {
            workersIfAllWait().forEach(waiting::spreadThrough);
        }
    }

    /** Called whenever the pool may have lost its last worker that is not waiting. */
    void passOnIfAllWait() {
        if (!any) {
            return;
        }
        List<Worker> workers = workersIfAllWait();
        if (!workers.isEmpty()) {
            stillQueued().forEach(waiting -> workers.forEach(waiting::spreadThrough));
        }
    }

    private List<Worker> workersIfAllWait() {
        if (idle.hasFreeWorker(true)) {
            return List.of();
        }
        List<Worker> workers;
        synchronized (registry) {
            workers = registry.started();
        }
        workers.removeIf(worker -> worker.role != Worker.Role.REGULAR);
        for (Worker worker : workers) {
            if (!worker.isWaiting()) {
                return List.of();
            }
        }
        return workers;
    }

    private synchronized List<Wait> stillQueued() {
        List<Wait> outside = new ArrayList<>();
        waits.forEach((waiting, wanted) -> {
            if (wanted.peek() != null) {
                outside.add(waiting);
            }
        });
        return outside;
    }

    private synchronized void remove(Wait waiting) {
        waits.remove(waiting);
        any = !waits.isEmpty();
    }
}
