package dev.bobbin.stress.model;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.bobbin.runtime.thread.Backoff;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;

/** How hard Lincheck looks. It explores interleavings of sequentially consistent steps; jcstress covers the rest. */
final class ModelChecking {
    private static final int SCENARIOS = Integer.getInteger("stress.scenarios", 20);

    private ModelChecking() {}

    static ModelCheckingOptions options() {
        return new ModelCheckingOptions()
                .iterations(SCENARIOS)
                .invocationsPerIteration(300)
                .actorsBefore(2)
                .threads(2)
                .actorsPerThread(3)
                .actorsAfter(3)
                // It touches no shared memory, and waits for a clock that Lincheck stops.
                .addGuarantee(forClasses(Backoff.class.getName())
                        .methods("afterCollision")
                        .ignore());
    }
}
