package dev.bobbin.runtime.queue;

import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link WorkDeque} per worker, and a shared FIFO for the tasks that come from outside or do not fit. A worker takes
 * its own newest task, then the shared queue's oldest, then another worker's oldest.
 */
public final class StealingQueue implements TaskQueue {
    private static final int DEQUE_CAPACITY = 512;

    /** One take in this many tries the shared queue first, or workers that feed themselves would starve outsiders. */
    private static final int SHARED_TURN = 64;

    /** A worker that has added nothing during this many takes is being fed by others. */
    private static final int QUIET_TAKES = 64;

    private final PauseGate gate;
    private final FifoQueue shared;

    /** Every deque ever made. One whose worker has left stays here, to be stolen from, until a new worker gets it. */
    private volatile WorkDeque[] deques = {};

    private final List<WorkDeque> unowned = new ArrayList<>();

    public StealingQueue(PauseGate gate) {
        this.gate = gate;
        this.shared = new FifoQueue(gate);
    }

    @Override
    public void add(Object task) {
        shared.add(task);
    }

    @Override
    public @Nullable Object poll() {
        Object task = shared.poll();
        return task != null ? task : steal(gate);
    }

    @Override
    public @Nullable Object pollPastGate() {
        Object task = shared.pollPastGate();
        return task != null ? task : steal(null);
    }

    @Override
    public boolean isEmpty() {
        return !hasOwnedTasks() && shared.isEmpty();
    }

    @Override
    public boolean hasOwnedTasks() {
        for (WorkDeque deque : deques) {
            if (!deque.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** The deques are left alone: they are small and fixed. */
    @Override
    public int sweep() {
        return shared.sweep();
    }

    @Override
    public void stamp(int now) {
        shared.stamp(now);
        for (WorkDeque deque : deques) {
            deque.stamp(now);
        }
    }

    @Override
    public void peek(int most, int now, ObjIntConsumer<Object> visit) {
        shared.peek(most, now, visit);
        for (WorkDeque deque : deques) {
            deque.peek(most, now, visit);
        }
    }

    @Override
    public synchronized TaskQueue register() {
        if (!unowned.isEmpty()) {
            return new Own(unowned.remove(unowned.size() - 1));
        }
        List<WorkDeque> all = new ArrayList<>(List.of(deques));
        WorkDeque deque = new WorkDeque(DEQUE_CAPACITY);
        all.add(deque);
        deques = all.toArray(new WorkDeque[0]);
        return new Own(deque);
    }

    private synchronized void disown(WorkDeque deque) {
        unowned.add(deque);
    }

    private @Nullable Object steal(@Nullable PauseGate unlessClosed) {
        WorkDeque[] all = deques;
        int first = all.length > 1 ? ThreadLocalRandom.current().nextInt(all.length) : 0;
        for (int i = 0; i < all.length; i++) {
            Object task = all[(first + i) % all.length].steal(unlessClosed);
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    /** The queue as one worker sees it. */
    private final class Own implements TaskQueue {
        private final WorkDeque deque;
        private long takes;
        private long takesAtLastPush = -QUIET_TAKES;

        Own(WorkDeque deque) {
            this.deque = deque;
        }

        @Override
        public void add(Object task) {
            takesAtLastPush = takes;
            if (!deque.push(task)) {
                shared.add(task);
            }
        }

        @Override
        public @Nullable Object poll() {
            // Every task in the deque was added by this thread, and so has been seen before the gate is read.
            if (gate.isClosed()) {
                return null;
            }
            Object task = ++takes % SHARED_TURN == 0 ? shared.poll() : null;
            if (task == null) {
                task = deque.pop();
            }
            return task != null ? task : StealingQueue.this.poll();
        }

        @Override
        public boolean isShared() {
            return takes - takesAtLastPush >= QUIET_TAKES && deque.isEmpty();
        }

        @Override
        public boolean tryUnpush(Task<?> task) {
            return deque.newest() == task && deque.pop() != null;
        }

        @Override
        public boolean owns(Task<?> task) {
            return deque.contains(task);
        }

        @Override
        public void deregister() {
            disown(deque);
        }

        @Override
        public @Nullable Object pollPastGate() {
            return StealingQueue.this.pollPastGate();
        }

        @Override
        public boolean isEmpty() {
            return StealingQueue.this.isEmpty();
        }

        @Override
        public int sweep() {
            return StealingQueue.this.sweep();
        }

        @Override
        public void stamp(int now) {
            StealingQueue.this.stamp(now);
        }

        @Override
        public void peek(int most, int now, ObjIntConsumer<Object> visit) {
            StealingQueue.this.peek(most, now, visit);
        }
    }
}
