package dev.bobbin.runtime.task;

import org.jspecify.annotations.Nullable;

/**
 * A thread from outside a pool, while it runs one of the pool's tasks that a worker may be waiting for. If that task in
 * turn waits for the pool, the guest has to do as a worker would. The pool never interrupts it.
 */
public final class Guest extends Joiner {
    static final ThreadLocal<Guest> OF_THREAD = new ThreadLocal<>();

    private final Owner host;

    /** What the thread was before, and still is to other pools. */
    private final @Nullable Joiner outer;

    private int depth;

    private Guest(Owner host, @Nullable Joiner outer) {
        this.host = host;
        this.outer = outer;
        this.depth = outer instanceof Guest guest ? guest.depth + 1 : 0;
    }

    /** Runs a task that holds no place on the calling thread. */
    public static void run(Task<?> task) {
        Joiner outer = calling();
        OF_THREAD.set(new Guest(task.owner(), outer));
        try {
            Runner.runBorrowed(task);
        } finally {
            if (outer instanceof Guest guest) {
                OF_THREAD.set(guest);
            } else {
                OF_THREAD.remove();
            }
        }
    }

    /** Returns whether the calling thread is a guest of this pool. */
    public static boolean isOf(Owner pool) {
        Guest guest = OF_THREAD.get();
        return guest != null && guest.serves(pool);
    }

    @Override
    boolean serves(Owner pool) {
        return pool == host ? depth < DEEPEST : outer != null && outer.serves(pool);
    }

    @Override
    protected boolean runForJoiner(Task<?> task) {
        if (task.owner() != host) {
            return outer != null && outer.runForJoiner(task);
        }
        if (!host.lendToGuest()) {
            return false;
        }
        depth++;
        try {
            // One that waits for a stage stays tracked until that completes.
            if (runWaiting(task) && task.isDecided()) {
                host.untrack(task);
            }
            return true;
        } finally {
            depth--;
        }
    }

    /** Returns false if another thread started or ended the task first. */
    private static boolean runWaiting(Task<?> task) {
        Runner worker = Runner.ofCallingThread();
        if (worker != null) {
            return worker.runForeign(task);
        }
        // The flag is not cleared afterwards: on a thread that is not Bobbin's, an interrupt may come from its owner.
        boolean interrupted = Thread.interrupted();
        boolean ran = task.run(null, Phase.WAITING, Phase.RUNNING_BORROWED);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return ran;
    }
}
