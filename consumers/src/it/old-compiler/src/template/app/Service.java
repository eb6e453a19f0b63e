package app;

import dev.bobbin.Async;
import javax.inject.Inject;

class Service {
    static final String POOL = "${pool}";

    @Inject
    Service() {}

    @Async(pool = POOL)
    String thread() {
        return Thread.currentThread().getName();
    }
}
