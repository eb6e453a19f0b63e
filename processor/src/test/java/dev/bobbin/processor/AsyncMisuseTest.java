package dev.bobbin.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.bobbin.processor.Javac.assertErrors;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

class AsyncMisuseTest {
    @Test
    void aMethodThatTheFacadeCannotCall() {
        assertErrors("""
                class Invoices {
                  @Async private void render() {} // error: @Async method Invoices.render() is private, so InvoicesAsync cannot call it. Make it package-private or public.
                  @Async static void tally() {} // error: is static, but InvoicesAsync calls methods on an instance
                }
                """);
    }

    @Test
    void badSettings() {
        assertErrors("""
                @Async(timeout = "soon") // error: "soon" is not a duration
                class A {
                  @Async(
                      pool = " ") // error: is blank. Give the pool a name
                  public void blank() {}
                  @Async(pool = "") void empty() {} // error: is blank
                  @Async(pool = "io ") void spaced() {} // error: Write "io"
                  @Async(timeout = "5") void unitless() {} // error: a number has no unit
                  @Async(timeout = "-1s") void negative() {} // error: cannot be negative
                  @Async(timeout = "0s") void zero() {} // error: Leave it out for no limit
                  @Async(timeout = "%s %n") void format() {} // error: "%s %n" is not a duration
                }
                """);
    }

    @Test
    void aTypesAnnotationThatAppliesToNothing() {
        assertErrors("""
                @Async // error: @Async on A applies to nothing
                class A { void notPublic() {} }
                """, "class Parent { @Async void run() {} }", """
                @Async(pool = "cpu") // error: the public instance methods that the type itself declares
                class Child extends Parent {}
                """);
    }

    @Test
    void aMetaAnnotation() {
        assertErrors("@Async @interface Background {} // error: do not work through other annotations");
    }

    @Test
    void typesThatTheFacadeCannotName() {
        assertErrors("""
                class A {
                  private static class Secret {}
                  @Async void takes(List<? extends Secret[]> secrets) {} // error: AAsync has to name A.Secret, which is private
                  private static class Hidden { // error: A_HiddenAsync has to name A.Hidden
                    @Async void run() {}
                  }
                }
                """);
    }

    @Test
    void inheritedMethodsThatTheFacadeCannotReach() {
        assertErrors(
                """
                package other;
                public class Parent {
                  static class Local {}
                  @dev.bobbin.Async protected void guarded() {}
                }
                """,
                """
                package other;
                public class Leaks { @dev.bobbin.Async public void take(Parent.Local local) {} }
                """,
                "@Async class A extends other.Parent {} // error: Override it in A, or make it public",
                "@Async class B extends other.Leaks {} // error: has to name Parent.Local");
    }

    @Test
    void twoInterfacesThatDisagree() {
        assertErrors("""
                class A {
                  interface Fast { @Async(pool = "cpu") void run(); }
                  interface Slow { @Async void run(); }
                  @Async interface Both extends Fast, Slow {} // error: inherits run() with different @Async settings from Fast and Slow
                  interface Settled extends Fast, Slow { @Async @Override void run(); }
                }
                """);
    }

    @Test
    void signaturesThatTheFacadeCannotHave() {
        assertErrors("""
                class A {
                  @Async public String toString() { return ""; } // error: would clash with the method of Object
                  @Async void create(A a, dev.bobbin.runtime.Bobbin b) {} // error: would clash with the static create method
                  static class Parent<T> { @Async void put(T t) {} @Async void put(List<Integer> list) {} }
                  @Async static class Child extends Parent<List<String>> {} // error: which has the same erasure
                }
                """);
    }

    @Test
    void badKeys() {
        assertErrors("""
                class A {
                  A(@OrderedBy int id) {} // error: id is not a parameter of an @Async method
                  void plain(@OrderedBy int id) {} // error: Add @Async to the method
                  @Async void two(@OrderedBy int a,
                      @OrderedBy int b) {} // error: A.two() has more than one @OrderedBy parameter
                  @Async void array(@OrderedBy byte[] id) {} // error: parameter id of A.array() is an array
                  @Async void varargs(@OrderedBy String... id) {} // error: is an array
                  static class Parent<K> { @Async void put(@OrderedBy K key) {} }
                  @Async static class Child extends Parent<int[]> {} // error: is an array
                }
                """, "class OnlyAKey { void run(@OrderedBy int id) {} } // error: has no effect here");
    }

    @Test
    void annotationsInLocalAndAnonymousClasses() {
        assertErrors("""
                class A {
                  Runnable field = new Runnable() {
                    @Async public void run() {} // error: @Async has no effect in a local or anonymous class
                  };
                  static class Nested {
                    void method() {
                      class Local {
                        @dev.bobbin.Scheduled(fixedRate = "1s") void job() {} // error: @Scheduled has no effect
                      }
                    }
                  }
                }
                """, """
                package q;
                import dev.bobbin.*;
                class Unrelated { Object other = new Object() { @Async void run() {} }; }
                """, "package q; @interface Async {}");
    }

    @Test
    void namesThatAreTaken() {
        assertErrors(
                "class A { @Async void run() {} } // error: AAsync cannot be generated for A, because a type of that name already exists",
                "class AAsync {}",
                "class B { static class C { @Async void run() {} } }",
                "class B_C { @Async void run() {} } // error: B_CAsync would be generated for both p.B.C and p.B_C");
    }

    @Test
    void morePoolsThanAConstructorTakes() {
        String methods = IntStream.range(0, 254)
                .mapToObj(i -> "@Async(pool = \"p%1$d\") void m%1$d() {}".formatted(i))
                .collect(Collectors.joining());

        assertErrors("class A {" + methods + "} // error: AAsync would take 254 pools");
    }

    @Test
    void aMissingRuntime() {
        assertErrors(
                Javac.with(Sources.ANNOTATIONS_ONLY, new BobbinProcessor()),
                "class A { @Async void run() {} } // error: Add a dependency on dev.bobbin:bobbin-runtime");
    }

    @Test
    void proxiesThatCannotWork() {
        assertErrors("""
                class A {
                  interface Text { String read(); }
                  interface Task { FutureTask<String> start(); }
                  sealed interface Closed permits Sealed { void run(); }

                  @AsyncProxy interface Api { @Async void run(); } // error: Put it on the class that implements
                  @AsyncProxy static class Alone { @Async void run() {} } // error: implements no interface
                  @AsyncProxy static class Idle implements Runnable { public void run() {} } // error: its proxy would do nothing
                  @AsyncProxy static final class Sealed implements Closed { @Async public void run() {} } // error: cannot implement the sealed interface Closed
                  @AsyncProxy static class Value implements Text, Task {
                    @Async public String read() { return ""; } // error: Text.read() returns java.lang.String, which A_ValueProxy cannot supply
                    @Async public FutureTask<String> start() { return null; } // error: Return void, Future, CompletionStage or CompletableFuture
                  }
                }
                """);
    }

    @Test
    void theProxyOfAnAutoCloseableDrawsNoWarning() {
        JavaFileObject file = JavaFileObjects.forSourceString("Item", """
                @dev.bobbin.AsyncProxy class Item implements Runnable, AutoCloseable {
                  @dev.bobbin.Async public void run() {}
                  public void close() {}
                }
                """);

        assertThat(Javac.strict().compile(file)).succeededWithoutWarnings();
    }

    @Test
    void aProxyCannotNameAHiddenTypeOfTheUnnamedPackage() {
        JavaFileObject file = JavaFileObjects.forSourceString("Item", """
                @dev.bobbin.AsyncProxy class Item implements Stock { @dev.bobbin.Async public void put() {} }
                interface Stock { class Item {} void put(); }
                """);

        Compilation compilation = Javac.strict().compile(file);

        assertThat(compilation).hadErrorCount(1);
        assertThat(compilation)
                .hadErrorContaining("ItemProxy cannot name the type Item of the unnamed package")
                .inFile(file)
                .onLine(1);
    }

    @Test
    void codeThatJavacRejectsDoesNotCrashTheProcessor() {
        assertErrors("""
                @Pool // error: name
                class A {
                  @Async(pool = 1) void wrongType() {} // error: incompatible types
                  @Async(priority = "high") void alsoWrong() {} // error: incompatible types
                  @Async(pool = {"a", "b"}) void array() {} // error: annotation
                  @Async(policy = QueueOrder.FIFO) void otherEnum() {} // error: incompatible types
                  @Async(colour = "red") void unknown() {} // error: cannot find symbol
                }
                """);
    }
}
