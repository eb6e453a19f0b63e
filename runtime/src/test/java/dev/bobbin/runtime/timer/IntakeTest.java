package dev.bobbin.runtime.timer;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The list in which long timeouts wait during a rush, on a fake clock. */
class IntakeTest {
    private static final long DELAY = Intake.SHORTEST_DELAY_NANOS;

    private final Intake intake = new Intake();
    private final Wheel wheel = new Wheel();

    @Test
    void onlyManyArrivalsWithinOneWindowAreARush() {
        assertThat(LongStream.range(0, 1_000).anyMatch(i -> intake.countArrival(i * Intake.WINDOW_NANOS / 10)))
                .isFalse();
        assertThat(LongStream.range(0, 1_000).anyMatch(i -> intake.countArrival(DELAY + i)))
                .isTrue();
    }

    @Test
    void whatWasNotRemovedFallsDueInOrderItsDelayAfterTheFlush() {
        List<Timeout> listed = list(1_000, 500);
        intake.remove(listed.remove(999));
        intake.remove(listed.remove(990));
        List<Timeout> due = new ArrayList<>();

        intake.flush(500, wheel);

        wheel.advance(500 + DELAY - 1, due);
        assertThat(due).isEmpty();
        wheel.advance(500 + DELAY, due);
        assertThat(due).isEqualTo(listed);
    }

    @Test
    void itStaysOpenWhileTheRushLastsAndNoLonger() {
        intake.open();
        list(100, 0);
        intake.flush(Intake.WINDOW_NANOS, wheel);

        intake.closeIfCalm(Intake.WINDOW_NANOS);
        assertThat(intake.isOpen()).isTrue();
        intake.closeIfCalm(2 * Intake.WINDOW_NANOS);
        assertThat(intake.isOpen()).isFalse();
    }

    private List<Timeout> list(int count, long now) {
        List<Timeout> listed = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (intake.isFull()) {
                intake.flush(now, wheel);
            }
            listed.add(new Timeout() {
                @Override
                protected void fire() {}
            });
            intake.add(listed.get(i), DELAY);
        }
        return listed;
    }
}
