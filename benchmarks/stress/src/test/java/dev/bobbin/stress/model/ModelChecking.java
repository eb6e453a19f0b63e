package dev.bobbin.stress.model;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.bobbin.Policy;
import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.SpinWait;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;

/** How hard Lincheck looks. It explores interleavings of sequentially consistent steps; jcstress covers the rest. */
final class ModelChecking {
    private static final int SCENARIOS = Integer.getInteger("stress.scenarios", 20);

    private ModelChecking() {}

    /** Returns a task that has this number for its name, and belongs to no pool. */
    static Task<Object> call(int number, int priority) {
        Task<Object> call = new Task<>() {
            @Override
            public Object invoke() {
                return null;
            }
        };
        call.bind(
                new MethodConfig(
                        null, Integer.toString(number), Policy.POOL_DEFAULT, priority, 0, false, new MethodTally()),
                false);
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
                // It touches no shared memory, and waits for a clock that Lincheck stops.
                .addGuarantee(forClasses(SpinWait.class.getName())
                        .methods("afterCollision")
                        .ignore());
    }
}
