package dev.bobbin.processor;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The errors of {@code @Retry}, {@code @Limit}, {@code @CircuitBreaker}, {@code @LimitedBy} and {@code @Batched}. */
class ResilienceMisuseTest extends BothCompilers {
    @Test
    void aBadValueIsAnErrorOnItsOwnLine() throws IOException {
        assertErrors("""
                @Async class A {
                  @Retry(
                    attempts = 0, // error: @Retry: attempts is 0, but must be 1 or more
                    delay = "soon", // error: @Retry has an invalid delay
                    multiplier = 0.5, // error: multiplier is 0.5
                    maxDelay = "", // error: invalid maxDelay
                    jitter = 20, // error: a fraction from 0 to 1
                    attemptTimeout = "0s") // error: Every attempt would time out at once
                  @Limit(
                    concurrent = 0, // error: no call would ever start
                    rate = "50", // error: is not a rate
                    burst = 0, // error: burst is 0
                    queued = -1, // error: queued is -1
                    name = "a\\nb") // error: control characters
                  @CircuitBreaker(
                    failureRate = 50, // error: above 0 and at most 1
                    window = 0, // error: window is 0
                    openFor = "0") // error: openFor is
                  @Batched(
                    maxSize = 0, // error: @Batched: maxSize is 0
                    maxDelay = "10") // error: invalid maxDelay
                  public void run(List<String> lines) {}
                  @Retry(delay = "1m", maxDelay = "1s") public void crossed() {} // error: no more than maxDelay
                  @Scheduled(fixedRate = "1s", timeout = "0s") void job() {} // error: Every run would time out at once
                  @Scheduled(fixedRate = "1s") @Retry(attempts = -1) void retried() {} // error: attempts is -1
                }
                """);
    }

    @Test
    void valuesThatWouldHaveNoEffectAreErrors() throws IOException {
        assertErrors("""
                @Async class A {
                  @Limit public void empty() {} // error: @Limit limits nothing
                  @Limit(name = "x", queued = 5) public void named() {} // error: Give concurrent, rate or both
                  @Limit(concurrent = 2, burst = 5) public void burst() {} // error: Add a rate, or remove burst
                  @Retry(on = {}) public void never() {} // error: has an empty on
                  @Retry(on = {Exception.class, StackOverflowError.class}) public void error() {} // error: lists StackOverflowError in on
                  @Retry(except = Exception.class) public void all() {} // error: takes all of those out again
                  @CircuitBreaker(on = IllegalStateException.class, except = RuntimeException.class) public void wider() {} // error: it lists RuntimeException
                  @Scheduled(fixedRate = "1s") @Limit(concurrent = 1) void job() {} // error: a job never overlaps itself
                }
                """);
    }

    @Test
    void anAnnotationThatAppliesToNoAsyncMethodIsAnError() throws IOException {
        assertErrors("""
                class A {
                  @Retry void retried() {} // error: @Retry has no effect on retried(), which is neither @Async nor @Scheduled
                  @Limit(concurrent = 1) void limited() {} // error: or remove @Limit
                  @CircuitBreaker private void guarded() {} // error: or remove @CircuitBreaker
                  @Batched void batched(List<String> lines) {} // error: @Batched has no effect on batched()
                  @Batched @Scheduled(fixedRate = "1s") void job() {} // error: which is not @Async
                  void keyed(@LimitedBy String key) {} // error: @LimitedBy has no effect here
                  A(@LimitedBy String key) {} // error: key is not a parameter of an @Async method
                }
                """, """
                @Retry class B { public void run() {} } // error: @Retry on B applies to nothing
                """, """
                @Retry class C { @Async @Retry(attempts = 2) public void run() {} } // error: no @Retry of their own
                """, """
                @CircuitBreaker class D extends C {} // error: overriding any that are inherited
                """);
    }

    @Test
    void annotationsInALocalClassAreErrors() {
        Javac.assertErrors("""
                class A {
                  Runnable task = new Runnable() {
                    @Retry public void run() {} // error: @Retry has no effect in a local or anonymous class
                  };
                }
                """);
    }

    @Test
    void aLimitKeyMustBeOneValueWithSomethingToKeep() throws IOException {
        assertErrors("""
                @Async class A {
                  @Retry public void alone(@LimitedBy String key) {} // error: neither a @Limit nor a @CircuitBreaker
                  @CircuitBreaker public void two(@LimitedBy String a, @LimitedBy String b) {} // error: more than one @LimitedBy parameter
                  @CircuitBreaker public void array(@LimitedBy byte[] key) {} // error: The @LimitedBy parameter key of A.array() is an array
                }
                """);
    }

    @Test
    void aRecoverMethodThatDoesNotFitIsAnErrorThatShowsOneThatWould() throws IOException {
        assertErrors("""
                class A {
                  @Async @Retry(recover = "prak") int misspelt(long id) { return 0; } // error: Did you mean "park"?
                  @Async @Retry(recover = "park") List<String> other(String id) { return null; } // error: Declare it as: List<String> park(String id, Throwable cause)
                  @Async @Retry(recover = "park") long wider(long id) { return 0; } // error: Declare it as: long park(long id, Throwable cause)
                  @Async @Retry(recover = "park") void nothing(long id) {} // error: Declare it as: void park(long id, Throwable cause)
                  int park(long id, Throwable cause) { return 0; }

                  @Async @Retry(recover = "silent") Object value() { return null; } // error: its result cannot stand for
                  void silent(Throwable cause) {}
                  @Async @Retry(recover = "noCause") void a(int n) {} // error: and then the cause
                  void noCause(int n) {}
                  void noCause(int n, String cause) {}
                  @Async @Retry(recover = "numbers") void b(List<String> words) {} // error: the same parameters
                  void numbers(List<Integer> numbers, Throwable cause) {}
                  @Async @Retry(recover = "staged") CompletionStage<String> c() { return null; } // error: Declare it as: String staged(
                  CompletionStage<Integer> staged(Throwable cause) { return null; }
                  @Async @Retry(recover = "text") <T> T d(Class<T> type) { return null; } // error: Declare it as: <T> T text(Class<T> type, Throwable cause)
                  <T> String text(Class<T> type, Throwable cause) { return null; }
                  @Async @Retry(recover = "twice") void e() {} // error: Several methods named twice
                  void twice(Exception cause) {}
                  void twice(Throwable cause) {}
                  @Async @Batched @Retry(recover = "one") void f(List<String> lines) {} // error: void one(List<String> lines, Throwable cause)
                  void one(String line, Throwable cause) {}

                  @Async @Retry(recover = "hidden") void g() {}
                  private void hidden(Throwable cause) {} // error: The recover method A.hidden() is private, so AAsync cannot call it
                  @Scheduled(fixedRate = "1s") @Retry(recover = "shared") void h() {}
                  static void shared(Throwable cause) {} // error: is static, but ASchedule
                }
                """);
    }

    @Test
    void aFailureTypeThatTheFacadeCannotNameIsAnError() throws IOException {
        assertErrors("""
                class A {
                  private static class Secret extends Exception { private static final long serialVersionUID = 1; }
                  @Async @Retry(on = Secret.class) void run() {} // error: has to name A.Secret
                }
                """);
    }

    @Test
    void oneNameWithDifferentValuesIsAnErrorAcrossTypes() throws IOException {
        assertErrors("""
                class A {
                  @Async @Limit(name = "mail", rate = "1/s") @CircuitBreaker(name = "mail") void first() {}
                }
                """, """
                @Async class B {
                  @Limit(name = "mail", rate = "60/m") @CircuitBreaker(name = "mail", openFor = "PT30S", on = Exception.class) public void same() {}
                  @Limit(name = "mail", rate = "2/s", burst = 2) public void faster() {} // error: B.faster() and A.first() share the @Limit named "mail", but differ in burst, rate
                  @Limit(name = "mail", rate = "1/s") public void keyed(@LimitedBy String key) {} // error: differ in having a @LimitedBy parameter
                  @CircuitBreaker(name = "mail", except = IllegalStateException.class) @Scheduled(cron = "@daily") void job() {} // error: differ in except
                }
                """);
    }

    @Test
    void twoInterfacesThatDisagreeAboutARetryNeedAnOverride() throws IOException {
        assertErrors(
                "interface I { @Async @Retry(on = IllegalStateException.class) void run(); }",
                "interface J { @Async @Retry(on = IllegalArgumentException.class) void run(); }",
                "@Async interface K extends I, J {} // error: inherits run() with different @Retry settings from I and J");
    }

    @Test
    void aBatchMethodOfTheWrongShapeIsAnError() throws IOException {
        assertErrors("""
                @Async class A {
                  @Batched public void none() {} // error: must take exactly one List, Set or Collection
                  @Batched public void two(List<String> a, int b) {} // error: make the element a record
                  @Batched public void concrete(ArrayList<String> a) {} // error: exactly one List
                  @Batched public void array(String... a) {} // error: exactly one List
                  @Batched public int count(List<String> a) { return 0; } // error: must return void, a List in the elements' order
                  @Batched public Set<String> unordered(List<String> a) { return null; } // error: a Map by element
                  @Batched public Future<List<String>> waited(List<String> a) { return null; } // error: or a CompletionStage of one of those
                  @Batched public Map<Integer, String> keys(List<Long> ids) { return null; } // error: Give the Map keys of type java.lang.Long
                  @Batched public <T> List<T> generic(List<T> a) { return a; } // error: has type parameters
                  @Batched public void ordered(@OrderedBy List<String> a) {} // error: Remove @OrderedBy
                  @Batched @Limit(concurrent = 2) public void limited(@LimitedBy List<String> a) {} // error: Remove @LimitedBy
                  public void load(Long id) {}
                  @Batched public void load(List<Long> ids) {} // error: would clash with A.load()
                }
                """, """
                @AsyncProxy class B implements java.util.function.Consumer<List<String>> {
                  @Async @Batched @Override public void accept(List<String> lines) {} // error: call it on BAsync
                }
                """);
    }
}
