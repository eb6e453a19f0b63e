package dev.bobbin.runtime.queue;

import dev.bobbin.QueueOrder;
import dev.bobbin.runtime.task.Task;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** All that a pool's workers take from: its queue, and ahead of that a lane for the runs of jobs. */
public final class RunQueue implements TaskQueue {
    private final PauseGate gate = new PauseGate();
    private final TaskQueue ordinary;
    private final FifoQueue urgent = new FifoQueue(gate, 16);

    /** Spares workers a look at the lane. Set after adding; cleared by a taker that found none, which then re-checks. */
    private volatile boolean mayHaveUrgent;

    public RunQueue(QueueOrder order) {
        ordinary = inOrder(order, gate);
    }

    public static TaskQueue inOrder(QueueOrder order, PauseGate gate) {
        if (order == QueueOrder.FIFO) {
            return new FifoQueue(gate);
        }
        return order == QueueOrder.PRIORITY ? new PriorityTaskQueue(gate) : new StealingQueue(gate);
    }

    public PauseGate gate() {
        return gate;
    }

    public boolean isPaused() {
        return gate.isClosed();
    }

    public TaskQueue ordinary() {
        return ordinary;
    }

    public void addUrgent(Task<?> task) {
        urgent.add(task);
        mayHaveUrgent = true;
    }

    public boolean mayHaveUrgent() {
        return mayHaveUrgent;
    }

    public @Nullable Object pollUrgent() {
        Object task = urgent.poll();
        if (task == null && urgent.isEmpty()) {
            mayHaveUrgent = false;
            if (!urgent.isEmpty()) {
                mayHaveUrgent = true;
            }
        }
        return task;
    }

    @Override
    public void add(Object task) {
        ordinary.add(task);
    }

    @Override
    public @Nullable Object poll() {
        Object task = mayHaveUrgent ? pollUrgent() : null;
        return task != null ? task : ordinary.poll();
    }

    @Override
    public @Nullable Object pollPastGate() {
        Object task = urgent.pollPastGate();
        return task != null ? task : ordinary.pollPastGate();
    }

    @Override
    public boolean isEmpty() {
        return ordinary.isEmpty() && urgent.isEmpty();
    }

    @Override
    public int sweep() {
        return urgent.sweep() + ordinary.sweep();
    }

    @Override
    public boolean hasOwnedTasks() {
        return ordinary.hasOwnedTasks();
    }

    @Override
    public void stamp(int now) {
        urgent.stamp(now);
        ordinary.stamp(now);
    }

    @Override
    public void peek(int most, int now, ObjIntConsumer<Object> visit) {
        urgent.peek(most, now, visit);
        ordinary.peek(most, now, visit);
    }
}
