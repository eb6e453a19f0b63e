package dev.bobbin.runtime.timer;

import static com.google.common.truth.Truth.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The timer and its wheel, on a fake clock, against a list that is searched in full. */
class TimerTest {
    private final List<Noted> fired = new ArrayList<>();
    private final List<Noted> model = new ArrayList<>();
    private long now;
    private final Timer timer = new Timer(() -> now);

    @ParameterizedTest
    @ValueSource(ints = {12, 18, 24, 32, 44, 56, 63})
    void exactlyWhatIsDueFiresInTheOrderOfDeadlines(int bitsOfDelay) {
        Random random = new Random(bitsOfDelay);

        for (int step = 0; step < 10_000; step++) {
            switch (random.nextInt(8)) {
                case 0, 1, 2 -> arm(Timer.after(now, span(random, bitsOfDelay)));
                case 3 ->
                    arm(
                            model.isEmpty()
                                    ? now
                                    : model.get(random.nextInt(model.size())).deadline());
                case 4 -> {
                    if (!model.isEmpty()) {
                        timer.disarm(model.remove(random.nextInt(model.size())));
                    }
                }
                case 5 -> moveTo(now + span(random, Math.min(bitsOfDelay, 50)));
                default -> moveTo(Math.min(moveTo(now) - random.nextInt(2), now + (1L << 48)));
            }
        }

        assertThat(timer.armed()).containsExactlyElementsIn(model);
        moveTo(Long.MAX_VALUE);
        assertThat(timer.armed()).isEmpty();
    }

    @Test
    void aDistantTimeoutCostsAFewWakeUpsAndFiresOnTime() {
        long deadline = Duration.ofDays(3_650).toNanos() + 12_345;
        arm(deadline);

        int wakeUps = 0;
        for (long next = moveTo(0); next != Long.MAX_VALUE; next = moveTo(next)) {
            wakeUps++;
        }

        assertThat(now).isEqualTo(deadline);
        assertThat(wakeUps).isAtMost(8);
    }

    @Test
    void aTimeoutCanBeDisarmedTwiceAndArmedAgain() {
        Noted timeout = arm(100);
        timer.disarm(timeout);
        timer.disarm(timeout);
        assertThat(timer.fireDue()).isEqualTo(Long.MAX_VALUE);

        timer.arm(timeout, 200);

        assertThat(moveTo(199)).isEqualTo(200);
        assertThat(moveTo(200)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aDeadlineInThePastFiresAtTheNextLook() {
        moveTo(1L << 40);
        arm(5);

        moveTo(now);

        assertThat(fired).hasSize(1);
    }

    @Test
    void sumsOfTimesSaturate() {
        assertThat(Timer.after(5, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
        assertThat(Timer.after(5, Long.MIN_VALUE)).isEqualTo(5);
    }

    private Noted arm(long deadline) {
        Noted timeout = new Noted();
        timer.arm(timeout, deadline);
        model.add(timeout);
        return timeout;
    }

    /** Moves the clock, checks what fires against the model, and returns when the timer wants to look again. */
    private long moveTo(long time) {
        now = Math.max(now, time);
        fired.clear();
        long next = timer.fireDue();

        // The sort is stable, so equal deadlines stay in the order in which they were armed.
        List<Noted> due = model.stream()
                .filter(timeout -> timeout.deadline() <= now)
                .sorted(Comparator.comparingLong(TimerEntry::deadline))
                .toList();
        assertThat(fired).isEqualTo(due);
        model.removeAll(due);
        assertThat(next).isAtLeast(Timer.after(now, 1));
        assertThat(next)
                .isAtMost(model.stream().mapToLong(TimerEntry::deadline).min().orElse(Long.MAX_VALUE));
        return next;
    }

    /** Returns a span whose order of magnitude is evenly distributed. */
    private static long span(Random random, int mostBits) {
        return random.nextLong() >>> (Long.SIZE - 1 - random.nextInt(mostBits));
    }

    private final class Noted extends TimerEntry {
        @Override
        protected void fire() {
            fired.add(this);
        }
    }
}
