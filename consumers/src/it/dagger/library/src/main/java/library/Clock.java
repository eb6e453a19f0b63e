package library;

import dev.bobbin.Async;
import javax.inject.Inject;

public class Clock {
    @Inject
    Clock() {}

    @Async(pool = "db")
    public long now() {
        return 42;
    }
}
