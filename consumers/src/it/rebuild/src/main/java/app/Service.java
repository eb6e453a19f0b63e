package app;

import dev.bobbin.Async;

class Service {
    @Async
    int first() {
        return 1;
    }
}
