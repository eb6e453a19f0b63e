package dev.bobbin.runtime.admission;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.runtime.admission.WaitCensus.Waiter;
import org.junit.jupiter.api.Test;

/** Which of the waiting calls a snapshot lists. */
class WaitCensusTest {
    private final WaitCensus census = new WaitCensus(3);

    @Test
    void ofEquallyOldCallsThoseOfferedFirstAreKept() {
        assertThat(census.offer("a", 5)).isTrue();
        assertThat(census.offer("b", 5)).isTrue();
        assertThat(census.offer("c", 5)).isTrue();
        assertThat(census.offer("d", 5)).isFalse();
        assertThat(census.offer("older", 4)).isTrue();

        assertThat(census.oldest())
                .containsExactly(new Waiter("older", 4), new Waiter("a", 5), new Waiter("b", 5))
                .inOrder();
    }

    @Test
    void ofCallsOfferedNewestFirstTheLastAreKept() {
        for (int call = 9; call >= 0; call--) {
            census.offerEarlier(call, call / 2);
        }

        assertThat(census.oldest())
                .containsExactly(new Waiter(0, 0), new Waiter(1, 0), new Waiter(2, 1))
                .inOrder();
    }

    @Test
    void theOrderHoldsWhereTheClockWrapsAround() {
        census.offerEarlier("before", Integer.MAX_VALUE);
        census.offerEarlier("after", Integer.MIN_VALUE);

        assertThat(census.oldest().stream().map(Waiter::entry).toList())
                .containsExactly("before", "after")
                .inOrder();
    }
}
