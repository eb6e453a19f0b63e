package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.QueueOrder;
import dev.bobbin.runtime.rig.ChildJvm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A real {@code OutOfMemoryError} or {@code StackOverflowError} passes, and leaves a Bobbin as it was. */
@Tag("slow")
class ErrorRecoveryTest {
    /** Without thread-local buffers, what one thread frees is what the next allocation gets. */
    private static final List<String> OPTIONS = List.of("-Xmx12m", "-Xss512k", "-XX:-UseTLAB");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void aPoolRecoversFromCallsOnAFullHeap(QueueOrder order) throws Exception {
        assertRecovers(ErrorScenario.CALLS_ON_A_FULL_HEAP, order);
    }

    @Test
    void aScheduleKeepsTheJvmUpThroughAFullHeap() throws Exception {
        assertRecovers(ErrorScenario.A_FULL_HEAP_AFTER_MAIN_HAS_RETURNED, QueueOrder.FIFO);
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void aPoolRecoversFromCallsOnAFullStack(QueueOrder order) throws Exception {
        assertRecovers(ErrorScenario.CALLS_ON_A_FULL_STACK, order);
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void aPoolRecoversFromCallsOnItsOwnWorkersFullStack(QueueOrder order) throws Exception {
        assertRecovers(ErrorScenario.CALLS_ON_A_WORKERS_FULL_STACK, order);
    }

    private void assertRecovers(ErrorScenario scenario, QueueOrder order) throws Exception {
        try (ChildJvm child =
                new ChildJvm(folder, Map.of(), OPTIONS, ErrorScenario.class, scenario.name(), order.name())) {
            assertThat(child.outputOnExit(0)).contains("recovered");
        }
    }
}
