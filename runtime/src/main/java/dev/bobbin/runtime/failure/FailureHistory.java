package dev.bobbin.runtime.failure;

import static java.util.Objects.requireNonNull;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The recent failures of a Bobbin, in groups by pool, task and class. Noting one runs no user code, and never throws. */
public final class FailureHistory {
    private static final int MAX_GROUPS = 100;
    private static final int UNWATCHED_PER_TICK = 1_000;

    private final Map<List<String>, Group> groups = new ConcurrentHashMap<>();
    private volatile boolean watched;

    /** A hint: how many more to note while nobody looks, so that a flood of failures does not pay for it. */
    private int allowance = UNWATCHED_PER_TICK;

    /** The failures of one kind. */
    public static final class Group {
        public final String pool;
        public final String task;
        public final String type;
        private final AtomicLong count = new AtomicLong();
        private volatile long lastMillis;

        /** Soft, since an exception can hold anything, such as a whole response. */
        private volatile SoftReference<@Nullable Throwable> example = new SoftReference<>(null);

        Group(String pool, String task, String type) {
            this.pool = pool;
            this.task = task;
            this.type = type;
        }

        public long count() {
            return count.get();
        }

        public long lastMillis() {
            return lastMillis;
        }

        public @Nullable Throwable example() {
            return example.get();
        }

        private void add(Throwable cause) {
            count.incrementAndGet();
            long now = System.currentTimeMillis();
            if (now != lastMillis) {
                example = new SoftReference<>(cause);
                lastMillis = now;
            }
        }
    }

    /** Returns whether the failures that only go to a future are wanted too. */
    boolean isWatched() {
        return watched;
    }

    /** Returns the groups, and from now on wants every failure. */
    public List<Group> watch() {
        watched = true;
        return new ArrayList<>(groups.values());
    }

    /** The housekeeper's visit. */
    public void tick() {
        allowance = UNWATCHED_PER_TICK;
    }

    void note(String pool, String task, Throwable cause) {
        if (!watched) {
            if (allowance <= 0) {
                return;
            }
            allowance--;
        }
        try {
            List<String> key = List.of(pool, task, cause.getClass().getName());
            Group group = groups.get(key);
            if (group != null) {
                group.add(cause);
            } else {
                addGroup(key, cause);
            }
        } catch (VirtualMachineError e) {
            // The failure itself is on its way elsewhere.
        }
    }

    private synchronized void addGroup(List<String> key, Throwable cause) {
        Group group = groups.get(key);
        if (group == null) {
            makeRoom();
            group = new Group(key.get(0), key.get(1), key.get(2));
        }
        group.add(cause);
        groups.put(key, group);
    }

    private void makeRoom() {
        if (groups.size() < MAX_GROUPS) {
            return;
        }
        Map.Entry<List<String>, Group> stalest = null;
        for (Map.Entry<List<String>, Group> entry : groups.entrySet()) {
            if (stalest == null || entry.getValue().lastMillis < stalest.getValue().lastMillis) {
                stalest = entry;
            }
        }
        groups.remove(requireNonNull(stalest).getKey());
    }
}
