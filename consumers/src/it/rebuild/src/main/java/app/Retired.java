package app;

import dev.bobbin.Async;

class Retired {
    @Async
    void run() {}
}
