package dev.bobbin.runtime.task;

import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Some tasks, newest first. Adding is one compare-and-set and removing one write, which leaves an empty entry behind.
 * Those are unlinked, by one thread at a time, when the list has doubled or is read.
 */
public final class TaskList {
    private static final VarHandle NEWEST =
            Handles.field(MethodHandles.lookup(), TaskList.class, "newest", Entry.class);
    private static final int MIN_WORTH_A_SWEEP = 512;

    private volatile @Nullable Entry newest;

    /** A hint: the number of the entry that is to sweep. */
    private int sweepAt = MIN_WORTH_A_SWEEP;

    /** Adds a task, with a reading of the {@link CoarseClock}. If this throws, it has added nothing. */
    public Entry add(Task<?> task, int since) {
        Entry entry = new Entry();
        Entry older = newest;
        if (older != null && older.number - sweepAt >= 0) {
            sweep();
        }
        Entry.TASK.set(entry, task);
        entry.since = since;
        do {
            older = newest;
            entry.older = older;
            entry.number = older == null ? 0 : older.number + 1;
        } while (!NEWEST.compareAndSet(this, older, entry));
        return entry;
    }

    /** May be called more than once. */
    public void remove(Entry entry) {
        entry.endingOn = null;
        entry.task = null;
    }

    /** Removes the entries that a thread {@linkplain Entry#endsOnCallingThread is ending}, if it passes the test. */
    public synchronized void removeIfEndingOn(Predicate<Thread> test) {
        for (Entry entry = newest; entry != null; entry = nextInUse(entry)) {
            Thread thread = entry.endingOn;
            if (thread != null && test.test(thread)) {
                remove(entry);
            }
        }
    }

    public boolean isEmpty() {
        return newest == null || firstInUse() == null;
    }

    /** Returns the tasks, newest first. */
    public List<Task<?>> tasks() {
        return newest(Integer.MAX_VALUE);
    }

    synchronized List<Task<?>> newest(int most) {
        List<Task<?>> tasks = new ArrayList<>();
        for (Entry entry = newest; entry != null && tasks.size() < most; entry = nextInUse(entry)) {
            Task<?> task = entry.task;
            if (task != null) {
                tasks.add(task);
            }
        }
        return tasks;
    }

    public synchronized boolean anyMatch(Predicate<Task<?>> test) {
        for (Entry entry = newest; entry != null; entry = nextInUse(entry)) {
            Task<?> task = entry.task;
            if (task != null && test.test(task)) {
                return true;
            }
        }
        return false;
    }

    /** Visits each task with its time, newest first, under the list's lock. */
    public synchronized void forEach(ObjIntConsumer<Task<?>> visit) {
        for (Entry entry = newest; entry != null; entry = nextInUse(entry)) {
            Task<?> task = entry.task;
            if (task != null) {
                visit.accept(task, entry.since);
            }
        }
    }

    private synchronized @Nullable Entry firstInUse() {
        Entry first = newest;
        return first == null || first.task != null ? first : nextInUse(first);
    }

    /** Lets go of the empty entries. */
    public synchronized void sweep() {
        Entry first = newest;
        int kept = 0;
        for (Entry entry = first; entry != null; entry = nextInUse(entry)) {
            kept++;
        }
        sweepAt = (first == null ? 0 : first.number) + Math.max(MIN_WORTH_A_SWEEP, kept);
    }

    /** Unlinks the empty entries after this one. Adders only touch the newest entry's place, never its link. */
    private static @Nullable Entry nextInUse(Entry entry) {
        Entry next = entry.older;
        while (next != null && next.task == null) {
            Entry empty = next;
            next = empty.older;
            // A finished task may still refer to its entry, and must not keep the others.
            empty.older = null;
        }
        if (entry.older != next) {
            entry.older = next;
        }
        return next;
    }

    /** A task's link in the list. */
    public static final class Entry {
        private static final VarHandle TASK = Handles.field(MethodHandles.lookup(), Entry.class, "task", Task.class);

        private volatile @Nullable Task<?> task;
        private @Nullable Entry older;
        private int number;
        private int since;

        /** Plain: another thread needs it only once this one has blocked. */
        private @Nullable Thread endingOn;

        private Entry() {}

        /** Notes that the rest of the task runs on this thread, so that a close or an exit there does not wait for it. */
        public void endsOnCallingThread() {
            endingOn = Thread.currentThread();
        }
    }
}
