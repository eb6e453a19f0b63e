package dev.bobbin.runtime.failure;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LogTest {
    @Test
    void aBrokenStandardErrorDoesNotEndTheThreadThatLogs() {
        AtomicInteger tries = new AtomicInteger();
        PrintStream original = System.err;
        Log log = new Log();
        log.jvmIsExiting();
        System.setErr(new PrintStream(OutputStream.nullOutputStream()) {
            @Override
            public void println(String line) {
                tries.addAndGet(line.contains("Hooks.deliver") ? 1 : 0);
                throw new NoClassDefFoundError("Could not initialize an encoder");
            }
        });
        try {
            log.failure("io", "Hooks.deliver", new IOException());
        } finally {
            System.setErr(original);
        }
        assertThat(tries.get()).isEqualTo(1);
    }
}
