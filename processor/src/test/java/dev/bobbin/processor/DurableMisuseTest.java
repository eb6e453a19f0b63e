package dev.bobbin.processor;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The errors of {@code @Durable}. */
class DurableMisuseTest extends BothCompilers {
    @Test
    void nobodyCanWaitForAResult() throws IOException {
        assertErrors("""
                class A {
                  @Async @Durable int value() { return 1; } // error: Return void or a CompletionStage<Void>
                  @Async @Durable CompletionStage<String> stage() { return null; } // error: returns a result
                  @Async @Durable Future<Void> future() { return null; } // error: returns a result
                  @Scheduled(fixedRate = "1s") @Durable int job() { return 1; } // error: returns a result
                  @Async(awaitable = true) @Durable void awaited() {} // error: cannot be awaitable
                }
                """);
    }

    @Test
    void annotationsThatDoNotGoWithItAreErrors() throws IOException {
        assertErrors("""
                class A {
                  @Async @Durable void ordered(@OrderedBy String key) {} // error: cannot have an @OrderedBy key
                  @Async @Durable @Batched void batch(List<String> all) {} // error: cannot be @Batched
                  @Durable void alone() {} // error: neither @Async nor @Scheduled
                  @Async @Durable(name = "a\\nb") void named() {} // error: control characters
                }
                """);
    }

    @Test
    void overloadsNeedNamesOfTheirOwn() throws IOException {
        assertErrors("""
                @Async class A {
                  @Durable public void send(int id) {}
                  @Durable public void send(String to) {} // error: would both be stored as
                  @Durable(name = "A.send.long") public void send(long id) {}
                }
                """);
    }

    @Test
    void aParameterThatPlainlyCannotBeStoredIsAnError() throws IOException {
        assertErrors("""
                @Async class A<T> {
                  @Durable public void a(T value) {} // error: is or holds a type variable
                  @Durable public <U> void b(List<? extends U[]> values) {} // error: is or holds a type variable
                  @Durable public void c(Object value) {} // error: is or holds Object
                  @Durable public void d(java.util.stream.IntStream numbers) {} // error: is or holds a stream
                  @Durable public void e(java.io.FileInputStream in) {} // error: is or holds a stream
                  @Durable public void f(List<Runnable> steps) {} // error: is or holds a function
                  @Durable public void g(CompletableFuture<String> later) {} // error: is or holds a future
                  @Durable public void h(Class<?> type) {} // error: is or holds a class
                }
                """);
    }

    @Test
    void aProxyHasNoFutureToReturn() throws IOException {
        assertErrors("""
                interface Sender { CompletionStage<Void> send(); }
                @AsyncProxy class A implements Sender {
                  @Async @Durable public CompletionStage<Void> send() { return null; } // error: has no future to return
                }
                """);
    }
}
