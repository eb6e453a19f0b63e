package dev.bobbin.durable;

import dev.bobbin.runtime.durable.DurableMethod;
import dev.bobbin.runtime.durable.JobTiming;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one method or job, as this node sees them: what runs them, and how many to claim.
 *
 * <p>Each method is claimed for by itself, so that one which is paused, limited or far behind holds up no other. A node
 * claims what it could run at once, and more only while calls prove quick: that saves commits where they would cost more
 * than the calls, and leaves slow calls to whichever node is free.
 */
final class Lane {
    private static final int MAX_CONCURRENCY = 1024;
    private static final int MAX_PREFETCH = 512;
    private static final int MAX_PREFETCH_BYTES = 16 << 20;
    private static final long QUICK_NANOS = 200_000_000;
    private static final long MAX_HOLD_NANOS = 1_000_000_000;
    private static final Duration AFTER_REJECTION = Duration.ofMillis(250);

    final String taskName;
    final ArgumentCodec codec;

    /** Null unless this is a job. */
    final @Nullable JobTiming timing;

    /** That of the newest facade or schedule. Null once a job's schedule has closed. */
    volatile @Nullable DurableMethod method;

    /** The timing that the job's row is known to have been given. Only the poller uses it. */
    String storedTiming = "";

    volatile Instant notBefore = Instant.EPOCH;

    // Guarded by this object's monitor.
    private final Set<Claim> held = new LinkedHashSet<>();
    private int prefetch;
    private int rowBytes = 1;

    Lane(String taskName, ArgumentCodec codec, @Nullable JobTiming timing) {
        this.taskName = taskName;
        this.codec = codec;
        this.timing = timing;
    }

    int priority() {
        DurableMethod current = method;
        return current == null ? 0 : current.priority();
    }

    /** Returns how many rows to claim now. It is none until a claim is worth its commit. */
    synchronized int room() {
        DurableMethod current = method;
        int concurrency = concurrency();
        if (current == null || concurrency == 0) {
            return 0;
        }
        // Most of the pool's queue is left to calls that would be rejected for want of it.
        int ahead = Math.min(
                Math.min(prefetch, MAX_PREFETCH_BYTES / rowBytes),
                current.pool().spec().queueCapacity() / 4);
        int room = concurrency + ahead - held.size();
        return room > ahead / 2 ? room : 0;
    }

    private int concurrency() {
        DurableMethod current = method;
        if (current == null || current.pool().isPaused() || current.pool().isShutdown()) {
            return 0;
        } else if (timing != null) {
            return timing.isEnabled() ? 1 : 0;
        }
        return Math.min(current.concurrency(), MAX_CONCURRENCY);
    }

    synchronized void add(Claim claim) {
        held.add(claim);
        rowBytes = Math.max(Rows.dataOf(claim.row).length, rowBytes - rowBytes / 64);
    }

    synchronized void remove(Claim claim) {
        held.remove(claim);
        boolean quick = System.nanoTime() - claim.claimedAt < QUICK_NANOS;
        prefetch = quick ? Math.min(prefetch + 1, MAX_PREFETCH) : Math.max(prefetch - 1, 0);
    }

    /** The pool or a limit has no room. */
    synchronized void rejected() {
        prefetch = 0;
        notBefore = Instant.now().plus(AFTER_REJECTION);
    }

    synchronized List<Claim> held() {
        return List.copyOf(held);
    }

    /** Returns the claims that other nodes should have, if they have not started: calls have turned slow, or the pool is paused. */
    synchronized List<Claim> surplus() {
        int concurrency = concurrency();
        long now = System.nanoTime();
        List<Claim> surplus = held.stream()
                .skip(concurrency)
                .takeWhile(claim -> concurrency == 0 || now - claim.claimedAt > MAX_HOLD_NANOS)
                .toList();
        if (!surplus.isEmpty()) {
            prefetch = 0;
        }
        return surplus;
    }
}
