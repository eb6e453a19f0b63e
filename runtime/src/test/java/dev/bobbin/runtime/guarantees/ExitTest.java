package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.METHOD;

import dev.bobbin.runtime.rig.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JVM stays up for accepted work, drains it on the way out, and ends without a {@code close()}. */
class ExitTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MAIN_RETURNS_WITH_WORK_LEFT | 0 | ran, exiting: false
            MAIN_RETURNS_WITH_A_SERIES  | 0 | ran three times
            MAIN_CALLS_EXIT             | 3 | drained
            A_WORKER_CALLS_EXIT         | 4 | drained
            A_WORKER_CLOSES             | 0 | drained; closed, exiting: false
            A_CALL_BACKS_OFF_AT_EXIT    | 7 | fired; next on the key
            AN_ANSWER_ARRIVES_AT_EXIT   | 8 | answered
            A_TASK_SEES_THE_EXIT        | 9 | closing
            WITHOUT_BOBBINS_HOOK        | 2 | closing: false; drained
            A_HOOK_CALLS                | 0 | ran on bobbin-p; ran on bobbin-io; returned
            A_HOOKS_CALL_TIMES_OUT      | 0 | TimeoutException
            A_HOOK_SCHEDULES            | 0 | fired
            A_HOOK_CLOSES               | 5 | drained; closed
            ONLY_A_HOOK_CLOSES          | 2 | closed
            A_RETURNED_CALL_CALLS_EXIT  | 4 | drained
            A_CALLBACK_CALLS_EXIT       | 4 | drained
            A_RETURNED_STAGE_CALLS_EXIT | 4 | drained
            A_HOOK_BUILDS               | 0 | ran on bobbin-io
            """)
    void theWorkIsDoneAndTheJvmEnds(ExitScenario scenario, int status, String lines) throws Exception {
        try (ChildJvm child = start(scenario)) {
            assertThat(child.awaitExit()).isEqualTo(status);
            assertThat(child.errors()).isEmpty();
            assertThat(String.join("; ", child.lines())).isEqualTo(lines);
        }
    }

    @Test
    void aHookWaitsForItsCallNoLongerThanTheDeadline() throws Exception {
        try (ChildJvm child = start(ExitScenario.A_HOOKS_CALL_NEVER_ENDS)) {
            assertThat(child.awaitExit()).isEqualTo(0);
            assertThat(child.lines()).containsExactly("went on");
        }
    }

    @ParameterizedTest
    @CsvSource({"TERMINATED,drained", "TERMINATED_PAST_THE_DEADLINE,cleaned up"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no SIGTERM.")
    void sigtermDrainsAndGivesInterruptedBodiesALastSecond(ExitScenario scenario, String lastLine) throws Exception {
        try (ChildJvm child = start(scenario)) {
            until(() -> child.lines().contains("ready"));

            child.terminate();

            assertThat(child.awaitExit()).isEqualTo(128 + 15);
            assertThat(child.lines()).containsExactly("ready", lastLine).inOrder();
        }
    }

    @Test
    void anUnreadFailureGoesToStandardErrorAtExit() throws Exception {
        try (ChildJvm child = start(ExitScenario.MAIN_RETURNS_WITH_AN_UNREAD_FAILURE)) {
            assertThat(child.awaitExit()).isEqualTo(0);
            assertThat(child.errors()).contains("Bobbin ERROR: " + METHOD + " failed on pool \"p\".");
            assertThat(child.errors()).contains("nobody looked");
        }
    }

    @ParameterizedTest
    @CsvSource({"THE_DEADLINE_PASSES,6", "A_WORKER_CALLS_EXIT_HOLDING_A_KEY,4"})
    void whatCannotEndIsReportedOnStandardError(ExitScenario scenario, int status) throws Exception {
        try (ChildJvm child = start(scenario)) {
            assertThat(child.awaitExit()).isEqualTo(status);
            assertThat(child.errors()).contains("Bobbin ERROR: " + METHOD);
            assertThat(child.errors()).contains("stopped");
            assertThat(child.lines()).isEmpty();
        }
    }

    private ChildJvm start(ExitScenario scenario) throws IOException {
        return new ChildJvm(folder, ExitScenario.class, scenario.name());
    }
}
