package dev.bobbin.tour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TourTest {
    /** What depends on timing is left to the runtime's {@code ExperimentsTest}, which controls the clock. */
    @Test
    void theWholeTourRunsAndShowsWhatDoesNotDependOnTiming() throws Exception {
        List<String> lines = new CopyOnWriteArrayList<>();

        Tour.run(Tour.choose(), lines::add, 20);

        String text = String.join("\n", lines);
        for (String expected : List.of(
                "task 1 starts thread 1",
                "threads 0, active 0, queued 0, done 20",
                "threads 2, active 0, queued 0, done 0",
                "terminated: true",
                "fixed: submitted 500000, counted 500000",
                "work-stealing: submitted 500000, counted 500000",
                "10 tasks ran on [bobbin-ten-1]",
                "[ok, ok, ok, ok, FAILED, ok, ok, ok, ok, ok]",
                "Failures: 5000. Threads ever started: 1.",
                "Task 1006 runs on the caller",
                "Submitted 5, rejected 3, done 2",
                "All finish: [1, 4, 9, 16]")) {
            assertThat(text).contains(expected);
        }
        assertThat(text).containsMatch("(?s)RUNNING.*SHUTDOWN.*STOP.*TIDYING.*TERMINATED");
        assertThat(text).doesNotContainMatch("[1-9] overlapping");
    }

    @Test
    void numbersMayBeSeparatedByCommasOrSpaces() {
        assertThat(Tour.choose("1, 4", " 13")).containsExactly(1, 4, 13).inOrder();
        assertThat(Tour.choose("")).hasSize(13);
        assertThat(assertThrows(NoSuchElementException.class, () -> Tour.choose("14")))
                .hasMessageThat()
                .contains("1 to 13");
    }
}
