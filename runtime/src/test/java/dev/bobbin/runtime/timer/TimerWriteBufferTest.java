package dev.bobbin.runtime.timer;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The list in which long timeouts wait during a burst, on a fake clock. */
class TimerWriteBufferTest {
    private static final long DELAY = TimerWriteBuffer.MIN_DELAY_NANOS;

    private final TimerWriteBuffer buffer = new TimerWriteBuffer(0);
    private final TimerWheel wheel = new TimerWheel();

    @Test
    void whatIsStillWantedFallsDueInOrderItsDelayAfterTheClosing() {
        List<Entry> listed = list(100);
        listed.remove(99).wanted = false;
        listed.remove(50).wanted = false;
        List<TimerEntry> due = new ArrayList<>();

        assertThat(buffer.seal()).isEqualTo(100);
        buffer.moveTo(wheel, 500);

        wheel.advance(500 + DELAY - 1, due);
        assertThat(due).isEmpty();
        wheel.advance(500 + DELAY, due);
        assertThat(due).isEqualTo(listed);
    }

    @Test
    void aSealedListTakesNoMore() {
        list(3);
        buffer.seal();
        Entry late = new Entry();

        assertThat(buffer.tryAdd(late, DELAY)).isFalse();
        assertThat(late.isBuffered()).isFalse();
    }

    @Test
    void aFullListTakesNoMoreAndLosesNone() {
        List<Entry> listed = list(TimerWriteBuffer.CAPACITY);
        List<TimerEntry> armed = new ArrayList<>();

        assertThat(buffer.tryAdd(new Entry(), DELAY)).isFalse();
        buffer.seal();
        buffer.moveTo(wheel, 0);

        wheel.copyTo(armed);
        assertThat(armed).isEqualTo(listed);
    }

    private List<Entry> list(int count) {
        List<Entry> listed = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            listed.add(new Entry());
            assertThat(buffer.tryAdd(listed.get(i), DELAY)).isTrue();
        }
        return listed;
    }

    private static final class Entry extends TimerEntry {
        boolean wanted = true;

        @Override
        protected void fire() {}

        @Override
        protected boolean leaveBuffer() {
            return wanted;
        }
    }
}
