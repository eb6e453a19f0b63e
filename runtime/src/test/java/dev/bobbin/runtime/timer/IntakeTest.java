package dev.bobbin.runtime.timer;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The list in which long timeouts wait during a rush, on a fake clock. */
class IntakeTest {
    private static final long DELAY = Intake.SHORTEST_DELAY_NANOS;

    private final Intake intake = new Intake(0);
    private final Wheel wheel = new Wheel();

    @Test
    void whatIsStillWantedFallsDueInOrderItsDelayAfterTheClosing() {
        List<Entry> listed = list(100);
        listed.remove(99).wanted = false;
        listed.remove(50).wanted = false;
        List<Timeout> due = new ArrayList<>();

        assertThat(intake.seal()).isEqualTo(100);
        intake.moveTo(wheel, 500);

        wheel.advance(500 + DELAY - 1, due);
        assertThat(due).isEmpty();
        wheel.advance(500 + DELAY, due);
        assertThat(due).isEqualTo(listed);
    }

    @Test
    void aSealedListTakesNoMore() {
        list(3);
        intake.seal();
        Entry late = new Entry();

        assertThat(intake.tryAdd(late, DELAY)).isFalse();
        assertThat(late.isListed()).isFalse();
    }

    @Test
    void aFullListTakesNoMoreAndLosesNone() {
        List<Entry> listed = list(Intake.CAPACITY);
        List<Timeout> armed = new ArrayList<>();

        assertThat(intake.tryAdd(new Entry(), DELAY)).isFalse();
        intake.seal();
        intake.moveTo(wheel, 0);

        wheel.copyTo(armed);
        assertThat(armed).isEqualTo(listed);
    }

    private List<Entry> list(int count) {
        List<Entry> listed = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            listed.add(new Entry());
            assertThat(intake.tryAdd(listed.get(i), DELAY)).isTrue();
        }
        return listed;
    }

    private static final class Entry extends Timeout {
        boolean wanted = true;

        @Override
        protected void fire() {}

        @Override
        protected boolean leaveIntake() {
            return wanted;
        }
    }
}
