package dev.bobbin.scoreboard.competitor;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import jakarta.inject.Inject;

/** The service behind Bobbin's generated facade. */
public class BobbinService {
    @Inject
    public BobbinService() {}

    @Async
    public int square(int n) {
        return Work.square(n);
    }

    @Async
    public int blend(int a, int b) {
        return Work.blend(a, b);
    }

    @Async
    public int length(String text) {
        return Work.length(text);
    }

    @Async
    public void run(Runnable task) {
        task.run();
    }

    @Async(timeout = "30s")
    public int timed(int n) {
        return Work.answer(n);
    }

    @Async
    public int keyed(@OrderedBy Integer key, int n) {
        return Work.answer(n);
    }
}
