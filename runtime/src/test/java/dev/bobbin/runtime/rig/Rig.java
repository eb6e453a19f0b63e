package dev.bobbin.runtime.rig;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;

import dev.bobbin.Policy;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Builds the Bobbins of one test, and records their failures and their log. Afterwards it lets every held body go,
 * closes them, and checks what must be true of any test: each pool terminates, and its outcomes add up.
 */
public final class Rig implements BeforeEachCallback, AfterEachCallback {
    private final List<Bobbin> bobbins = new CopyOnWriteArrayList<>();
    private final List<Hold> holds = new CopyOnWriteArrayList<>();
    private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();
    private final CapturedLog log = new CapturedLog();

    /** Returns a builder whose failures this rig records. */
    public Bobbin.Builder builder() {
        return Bobbin.builder().failureHandler(failures::add);
    }

    public Bobbin build(Bobbin.Builder builder) {
        Bobbin bobbin = builder.build();
        bobbins.add(bobbin);
        return bobbin;
    }

    public Bobbin bobbin(PoolSpec... specs) {
        Bobbin.Builder builder = builder();
        Arrays.stream(specs).forEach(builder::pool);
        return build(builder);
    }

    public ThreadPool pool(PoolSpec spec) {
        return pool(builder(), spec);
    }

    public ThreadPool pool(Bobbin.Builder builder, PoolSpec spec) {
        return build(builder.pool(spec)).pool(spec.name());
    }

    /** Returns a pool of one thread, named "p". */
    public ThreadPool single() {
        return pool(PoolSpec.single("p"));
    }

    public Hold hold() {
        return keep(new Hold(false));
    }

    /** Returns a hold that counts interrupts but does not end for them. */
    public Hold deafHold() {
        return keep(new Hold(true));
    }

    /** Holds as many threads as an eager pool may have. */
    public Hold occupy(ThreadPool pool) {
        Hold hold = hold();
        int threads = pool.spec().maxThreads();
        for (int i = 0; i < threads; i++) {
            route(pool, Policy.ABORT).execute(voidCall(hold));
        }
        hold.awaitEntered(threads);
        return hold;
    }

    /** Waits until no task is waiting or running. */
    public void settle() throws InterruptedException {
        for (Bobbin bobbin : bobbins) {
            assertWithMessage("%s are idle", bobbin.pools())
                    .that(bobbin.awaitIdle(Await.PATIENCE))
                    .isTrue();
        }
    }

    public void close() {
        bobbins.forEach(Bobbin::close);
    }

    /** Returns Bobbin's live platform threads, other than those in {@code before}. */
    public static List<Thread> threadsSince(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread) && thread.getName().startsWith("bobbin-"))
                .toList();
    }

    public List<Failure> failures() {
        return List.copyOf(failures);
    }

    public List<Throwable> causes() {
        return failures.stream().map(Failure::cause).toList();
    }

    public CapturedLog log() {
        return log;
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        log.open();
    }

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        try {
            Thread.interrupted();
            holds.forEach(Hold::release);
            List<ThreadPool> pools =
                    bobbins.stream().flatMap(bobbin -> bobbin.pools().stream()).toList();
            if (context.getExecutionException().isPresent()) {
                // The interrupt spares a failed test the wait for whatever it left stuck.
                Thread.currentThread().interrupt();
                pools.forEach(ThreadPool::shutdownNow);
                close();
                Thread.interrupted();
                return;
            }
            close();
            for (ThreadPool pool : pools) {
                checkEnded(pool);
            }
        } finally {
            log.close();
        }
    }

    private static void checkEnded(ThreadPool pool) throws InterruptedException {
        untilTerminated(pool);
        PoolStats stats = pool.stats();
        assertWithMessage("the outcomes of %s", pool).that(stats.ended()).isEqualTo(stats.submitted());
        assertWithMessage("what is left in %s", pool)
                .that(List.of(stats.threads(), stats.active(), stats.queued(), stats.scheduled()))
                .containsExactly(0, 0, 0, 0);
    }

    private Hold keep(Hold hold) {
        holds.add(hold);
        return hold;
    }
}
