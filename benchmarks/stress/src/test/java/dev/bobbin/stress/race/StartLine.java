package dev.bobbin.stress.race;

import dev.bobbin.stress.Patience;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Brings two actors to the brink of a race. Left alone, the one with less to do would be many states ahead. Each then
 * waits for a random time of up to 2 µs, so that their steps meet at every offset.
 */
final class StartLine {
    private final AtomicInteger arrived = new AtomicInteger();

    void cross() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int delay = random.nextInt(1 << random.nextInt(5, 12));
        arrived.incrementAndGet();
        if (!Patience.await(() -> arrived.get() == 2)) {
            throw new AssertionError("The other actor never reached the start line.");
        }
        Patience.spin(delay);
    }
}
