package app;

import dev.bobbin.Async;

class Service {
    @Async(pool = "cpu")
    String second() {
        return Thread.currentThread().getName();
    }
}
