package dev.bobbin.durablebench;

import java.util.concurrent.Semaphore;

/** What every call does. It is static, since some libraries make the object that they call. */
final class Body {
    static final Semaphore RUNS = new Semaphore(0);

    private Body() {}

    static void run(String address, long number) {
        if (address.isEmpty() || number < 0) {
            throw new AssertionError("The arguments did not arrive.");
        }
        RUNS.release();
    }
}
