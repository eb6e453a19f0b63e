package dev.bobbin.consumers.readme;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.runtime.Bobbin;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The README's first example. */
class GreeterTest {
    @Test
    void theCallRunsOnItsPool() {
        Bobbin bobbin = Bobbin.create();
        GreeterAsync greeter = GreeterAsync.create(new Greeter(), bobbin);
        CompletableFuture<String> greeting = greeter.greet("Ada"); // Hello, Ada, from bobbin-io-1

        try (bobbin) {
            assertThat(greeting.join()).isEqualTo("Hello, Ada, from bobbin-io-1");
        }
    }
}
