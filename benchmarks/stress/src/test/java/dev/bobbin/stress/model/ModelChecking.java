package dev.bobbin.stress.model;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.bobbin.Policy;
import dev.bobbin.runtime.dispatch.Call;
import dev.bobbin.runtime.queue.FifoQueue;
import dev.bobbin.runtime.task.Site;
import dev.bobbin.runtime.thread.Backoff;
import dev.bobbin.stress.Calls;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;

/** How hard Lincheck looks. It explores interleavings of sequentially consistent steps; jcstress covers the rest. */
final class ModelChecking {
    private static final int SCENARIOS = Integer.getInteger("stress.scenarios", 20);

    private ModelChecking() {}

    /** Returns a call that has this number for its name, and belongs to no pool. */
    static Call<Object> call(int number, int priority) {
        Call<Object> call = Calls.of(() -> null);
        call.bind(new Site(null, Integer.toString(number), Policy.POOL_DEFAULT, priority, 0), false);
        return call;
    }

    static ModelCheckingOptions options() {
        return new ModelCheckingOptions()
                .iterations(SCENARIOS)
                .invocationsPerIteration(300)
                .actorsBefore(2)
                .threads(2)
                .actorsPerThread(3)
                .actorsAfter(3)
                // It only fills a cache.
                .addGuarantee(
                        forClasses(FifoQueue.class.getName()).methods("warm").ignore())
                // It touches no shared memory, and waits for a clock that Lincheck stops.
                .addGuarantee(forClasses(Backoff.class.getName())
                        .methods("afterCollision")
                        .ignore());
    }
}
