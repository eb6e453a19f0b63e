package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compiler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;

class RoundsTest {
    /** Stands for any other processor: it writes {@code p.Late} two rounds in. */
    private static final class Latecomer extends AbstractProcessor {
        private final String text;
        private int round;

        Latecomer(String text) {
            this.text = text;
        }

        @Override
        public Set<String> getSupportedAnnotationTypes() {
            return Set.of("*");
        }

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment environment) {
            if (++round <= 2) {
                try (Writer file = processingEnv
                        .getFiler()
                        .createSourceFile(round == 1 ? "p.Early" : "p.Late")
                        .openWriter()) {
                    file.write("package p; " + (round == 1 ? "class Early {}" : text));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }

    private static Compiler besides(String late) {
        return Javac.with(Sources.WITH_DAGGER, new BobbinProcessor(), new Latecomer(late));
    }

    @Test
    void waitsForATypeThatASignatureCopies() {
        Map<String, String> generated = Javac.generate(
                besides("class Late<T> {}"),
                "class A { @Async List<Late<String>[]> run() { return null; } }",
                "class B<T extends Late<?>> { @Async void run() {} }",
                "class C { @Async <T extends Late<?>> void run(T t) {} }");

        assertThat(generated.get("p/AAsync.java")).contains("CompletableFuture<List<Late<String>[]>> run()");
        assertThat(generated.get("p/BAsync.java")).contains("class BAsync<T extends Late<?>>");
        assertThat(generated.get("p/CAsync.java")).contains("<T extends Late<?>> void run");
    }

    @Test
    void waitsToLearnThatAReturnTypeIsAFuture() {
        Map<String, String> generated = Javac.generate(
                besides("class Late extends java.util.concurrent.CompletableFuture<String> {}"),
                "class A { @Async Late run() { return null; } }");

        assertThat(generated.get("p/AAsync.java")).contains("CompletableFuture<String> run()");
    }

    @Test
    void waitsToLearnThatAJobReturnsAStage() {
        Map<String, String> generated = Javac.generate(
                besides("class Late extends java.util.concurrent.CompletableFuture<String> {}"),
                "class A { @Scheduled(fixedRate = \"1s\") Late run() { return null; } }");

        assertThat(generated.get("p/ASchedule.java")).contains(".returnsStage()");
    }

    @Test
    void waitsForFailureTypes() {
        Map<String, String> generated = Javac.generate(
                besides("@SuppressWarnings(\"serial\") class Late extends Exception {}"),
                "class A { @Async @Retry(on = Late.class) void run() {} }",
                "class B { @Async @CircuitBreaker(except = {IllegalStateException.class, Late.class}) void run() {} }",
                "class C { @Async @Retry(recover = \"park\") void run() {} void park(Late cause) {} }");

        assertThat(generated.get("p/AAsync.java")).contains(".on(List.of(Late.class))");
        assertThat(generated.get("p/BAsync.java")).contains("IllegalStateException.class, Late.class");
        assertThat(generated.get("p/CAsync.java")).contains("castOrThrow(Late.class, cause)");
    }

    @Test
    void waitsForConstants() {
        Map<String, String> generated = Javac.generate(
                besides("interface Late { String POOL = \"db\"; int SIZE = 7; String RATE = \"2s\"; }"),
                "class A { @Async(pool = Late.POOL, priority = Late.SIZE) void run() {} }",
                "class B { @Scheduled(fixedRate = Late.RATE) void run() {} }",
                "@Pool(name = Late.POOL, maxThreads = Late.SIZE) class C {}");

        assertThat(generated.get("p/AAsync.java")).contains("bobbin.pool(\"db\")");
        assertThat(generated.get("p/AAsync.java")).contains(".priority(7)");
        assertThat(generated.get("p/BSchedule.java")).contains("ofSeconds(2)");
        assertThat(generated.get("p/CCustomizer.java")).contains("maxThreads(7)");
    }

    @Test
    void waitsForASupertypeThatMayBringMethods() {
        Map<String, String> generated = Javac.generate(
                besides("interface Late { @dev.bobbin.Async default void inherited() {} }"),
                "class A implements Late { @Async void own() {} }",
                "class B implements Late {}");

        assertThat(generated.get("p/AAsync.java")).contains("void inherited()");
        assertThat(generated.get("p/BAsync.java")).contains("void inherited()");
        assertThat(generated).doesNotContainKey("p/BSchedule.java");
    }

    @Test
    void doesNotWaitForWhatItDoesNotCopy() {
        Map<String, String> generated = Javac.generate(
                "class A { AAsync self; A(BAsync b) {} BAsync plain(AAsync a) { return null; } @Async void run() {} }",
                "class B { B(AAsync a) {} @Async void run() {} }");

        assertThat(generated.keySet()).containsExactly("p/AAsync.java", "p/BAsync.java");
    }

    @Test
    void asyncMethodsMayTakeEachOthersFacades() {
        Map<String, String> generated = Javac.generate(
                "public class A { @Async void ping(q.BAsync other, AAsync self) {} }",
                "package q; import p.AAsync; public class B { @dev.bobbin.Async void pong(AAsync other) {} }");

        assertThat(generated.keySet()).containsExactly("p/AAsync.java", "q/BAsync.java");
    }

    @Test
    void whatNeverResolvesIsAnErrorOnTheUsersLine() {
        Javac.assertErrors(
                """
                class A {
                  @Async void run(Missing missing) {} // error: AAsync cannot be generated, because the type Missing does not resolve
                  @Async(pool = Missing.POOL) void other() {} // error: the value of pool does not resolve
                }
                """,
                "class B extends Missing { @Async void run() {} } // error: the supertype Missing does not resolve");
    }
}
