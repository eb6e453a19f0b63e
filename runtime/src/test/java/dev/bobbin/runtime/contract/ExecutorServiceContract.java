package dev.bobbin.runtime.contract;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the Javadoc of {@link ExecutorService} and {@link Future} promises. */
abstract class ExecutorServiceContract<E extends ExecutorService> {
    @RegisterExtension
    final Rig rig = new Rig();

    final AtomicInteger ran = new AtomicInteger();
    final Runnable counting = ran::incrementAndGet;
    final IOException failure = new IOException("disk is gone");
    final Callable<Integer> failing = () -> {
        throw failure;
    };

    /** Has two threads. */
    E executor;

    abstract E create(int threads);

    @BeforeEach
    void start() {
        executor = create(2);
    }

    @AfterEach
    void stop() throws InterruptedException {
        Thread.interrupted();
        executor.shutdownNow();
        untilTerminated(executor);
    }

    @Test
    void eachKindOfSubmitGivesItsResult() throws Exception {
        assertThat(executor.submit(() -> "value").get()).isEqualTo("value");
        assertThat(executor.submit(() -> (String) null).get()).isNull();
        assertThat(executor.submit(counting, "given").get()).isEqualTo("given");
        assertThat(executor.submit(counting).get()).isNull();
        assertThat(ran.get()).isEqualTo(2);
    }

    @Test
    void aTaskThatIsBothRunnableAndCallableIsUsedAsWhatItWasSubmittedAs() throws Exception {
        class Both implements Runnable, Callable<String> {
            @Override
            public void run() {
                ran.incrementAndGet();
            }

            @Override
            public String call() {
                return "called";
            }
        }

        assertThat(executor.submit((Callable<String>) new Both()).get()).isEqualTo("called");
        assertThat(executor.submit((Runnable) new Both()).get()).isNull();
        assertThat(ran.get()).isEqualTo(1);
    }

    @Test
    void theSameRunnableRunsAsOftenAsItIsExecuted() throws Exception {
        for (int i = 0; i < 1_000; i++) {
            executor.execute(counting);
        }

        executor.shutdown();
        untilTerminated(executor);

        assertThat(ran.get()).isEqualTo(1_000);
    }

    @Test
    void aFailureIsTheCauseOfAnExecutionException() {
        Future<Integer> future = executor.submit(failing);

        assertThat(assertThrows(ExecutionException.class, future::get))
                .hasCauseThat()
                .isSameInstanceAs(failure);
        assertThat(future.isDone()).isTrue();
        assertThat(future.isCancelled()).isFalse();
        assertThat(future.cancel(true)).isFalse();
    }

    @Test
    void nullIsRejectedEverywhere() {
        List<Callable<Integer>> one = List.of(() -> 1);
        List<Callable<Integer>> onlyNull = Collections.singletonList(null);

        assertThrows(NullPointerException.class, () -> executor.execute(null));
        assertThrows(NullPointerException.class, () -> executor.submit((Runnable) null));
        assertThrows(NullPointerException.class, () -> executor.submit(null, "result"));
        assertThrows(NullPointerException.class, () -> executor.submit((Callable<?>) null));
        assertThrows(NullPointerException.class, () -> executor.invokeAll(null));
        assertThrows(NullPointerException.class, () -> executor.invokeAll(onlyNull));
        assertThrows(NullPointerException.class, () -> executor.invokeAll(one, 1, null));
        assertThrows(NullPointerException.class, () -> executor.invokeAny(null));
        assertThrows(NullPointerException.class, () -> executor.invokeAny(onlyNull));
        assertThrows(NullPointerException.class, () -> executor.invokeAny(one, 1, null));
        assertThrows(NullPointerException.class, () -> executor.submit(NOTHING).get(1, null));
    }

    @Test
    void aWaitThatTimesOutOrIsInterruptedLeavesTheTaskAlone() throws Exception {
        Hold hold = rig.hold();
        Future<String> future = executor.submit(hold, "late");

        assertThrows(TimeoutException.class, () -> future.get(1, MILLISECONDS));
        assertThrows(TimeoutException.class, () -> future.get(Long.MIN_VALUE, NANOSECONDS));
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, future::get);
        assertThat(Thread.interrupted()).isFalse();
        Caller<String> waiter = Caller.start(future::get).blocked();
        waiter.thread().interrupt();
        assertThat(failureOf(waiter)).isInstanceOf(InterruptedException.class);

        hold.release();
        assertThat(future.get(Long.MAX_VALUE, DAYS)).isEqualTo("late");
    }

    @Test
    void cancellingInterruptsAndWakesWhoeverWaits() {
        Hold hold = rig.hold();
        Future<?> future = executor.submit(hold);
        hold.awaitEntered(1);
        Caller<?> waiter = Caller.start(future::get).blocked();

        assertThat(future.cancel(true)).isTrue();

        assertThat(future.isDone() && future.isCancelled()).isTrue();
        assertThat(failureOf(waiter)).isInstanceOf(CancellationException.class);
        hold.awaitInterrupted(1);
    }

    @Test
    void aFutureIsDoneOnceCancelHasReturnedWhoeverWon() {
        for (int i = 0; i < 1_000; i++) {
            Future<?> future = executor.submit(NOTHING);

            boolean cancelled = future.cancel(i % 2 == 0);

            assertThat(future.isDone()).isTrue();
            assertThat(future.isCancelled()).isEqualTo(cancelled);
        }
    }

    @Test
    @EnabledForJreRange(minVersion = 19)
    void aFutureTellsItsStateAndItsOutcomeWithoutWaiting() throws Exception {
        Future<?> succeeded = executor.submit(() -> "value");
        Future<?> failed = executor.submit(failing);
        Future<?> running = executor.submit(rig.hold());
        untilDone(succeeded);
        untilDone(failed);

        assertThat(ask(succeeded))
                .containsExactly("SUCCESS", "value", IllegalStateException.class)
                .inOrder();
        assertThat(ask(failed))
                .containsExactly("FAILED", IllegalStateException.class, failure)
                .inOrder();
        assertThat(ask(running)).containsExactly("RUNNING", IllegalStateException.class, IllegalStateException.class);
        running.cancel(true);
        assertThat(ask(running)).containsExactly("CANCELLED", IllegalStateException.class, IllegalStateException.class);
        rig.close();
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void shutdownRunsWhatWasSubmittedAndRejectsTheRest() throws Exception {
        Hold hold = occupy();
        executor.submit(counting);
        assertThat(executor.isShutdown() || executor.isTerminated()).isFalse();

        executor.shutdown();
        executor.shutdown();

        assertThat(executor.isShutdown()).isTrue();
        assertThat(executor.awaitTermination(1, MILLISECONDS) || executor.isTerminated())
                .isFalse();
        assertThrows(RejectedExecutionException.class, () -> executor.execute(counting));
        assertThrows(RejectedExecutionException.class, () -> executor.submit(counting));
        assertThrows(RejectedExecutionException.class, () -> executor.invokeAll(List.of(failing)));
        assertThrows(RejectedExecutionException.class, () -> executor.invokeAny(List.of(failing)));
        hold.release();
        untilTerminated(executor);
        assertThat(executor.isTerminated()).isTrue();
        assertThat(hold.interrupts()).isEqualTo(0);
        assertThat(ran.get()).isEqualTo(1);
    }

    @Test
    void shutdownNowInterruptsAndReturnsWhatNeverStarted() throws Exception {
        Hold hold = occupy();
        executor.execute(counting);
        executor.shutdown();

        assertThat(executor.shutdownNow()).hasSize(1);

        untilTerminated(executor);
        assertThat(hold.interrupts()).isEqualTo(2);
        assertThat(ran.get()).isEqualTo(0);
        assertThat(executor.shutdownNow()).isEmpty();
    }

    @Test
    void awaitTerminationNeedsAShutdownAndCanBeInterrupted() throws Exception {
        assertThat(executor.awaitTermination(0, SECONDS)).isFalse();
        Caller<Boolean> waiter =
                Caller.start(() -> executor.awaitTermination(1, DAYS)).blocked();

        waiter.thread().interrupt();

        assertThat(failureOf(waiter)).isInstanceOf(InterruptedException.class);
    }

    @Test
    @EnabledForJreRange(minVersion = 19)
    void closeWaitsForTheTasks() throws Exception {
        Hold hold = occupy();
        executor.execute(counting);
        Caller<?> closer = Caller.start(
                        () -> ExecutorService.class.getMethod("close").invoke(executor))
                .blocked();

        hold.release();
        resultOf(closer);

        assertThat(executor.isTerminated()).isTrue();
        assertThat(ran.get()).isEqualTo(1);
    }

    @Test
    void invokeAllReturnsFinishedFuturesInOrder() throws Exception {
        List<Callable<Integer>> tasks = List.of(() -> 0, failing, () -> 2);

        for (List<Future<Integer>> futures : List.of(executor.invokeAll(tasks), executor.invokeAll(tasks, 1, DAYS))) {
            futures.forEach(future -> assertThat(future.isDone()).isTrue());
            assertThat(futures.get(0).get()).isEqualTo(0);
            assertThat(failureOf(futures.get(1))).isSameInstanceAs(failure);
            assertThat(futures.get(2).get()).isEqualTo(2);
        }
        assertThat(executor.invokeAll(List.of())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, 0, 2})
    void invokeAllCancelsWhatHasNotEndedInTime(long millis) throws Exception {
        Hold hold = rig.hold();
        Callable<Integer> held = () -> hold.then(1);

        List<Future<Integer>> futures = executor.invokeAll(List.of(held, held, held), millis, MILLISECONDS);

        assertThat(futures.stream().map(Future::isCancelled).toList()).containsExactly(true, true, true);
    }

    @Test
    void anInterruptedInvokeAllOrInvokeAnyCancelsItsTasks() {
        for (boolean all : new boolean[] {true, false}) {
            Hold hold = rig.hold();
            List<Callable<Integer>> tasks = List.of(() -> hold.then(1), () -> hold.then(2));
            Caller<?> caller = Caller.start(() -> all ? executor.invokeAll(tasks) : executor.invokeAny(tasks));
            hold.awaitEntered(2);

            caller.thread().interrupt();

            assertThat(failureOf(caller)).isInstanceOf(InterruptedException.class);
            hold.awaitInterrupted(2);
        }
    }

    @Test
    void invokeAnyReturnsASuccessAndCancelsTheRest() throws Exception {
        Hold slow = rig.hold();
        Callable<Integer> quick = () -> {
            slow.awaitEntered(1);
            return 2;
        };

        assertThat(executor.invokeAny(List.of(() -> slow.then(1), failing, quick)))
                .isEqualTo(2);

        slow.awaitInterrupted(1);
        assertThat(executor.<String>invokeAny(List.of(() -> null), 1, DAYS)).isNull();
    }

    @Test
    void invokeAnyWithoutASuccessThrows() {
        Hold hold = rig.hold();
        Callable<Integer> cancelling = () -> {
            throw new CancellationException();
        };

        assertThat(assertThrows(ExecutionException.class, () -> executor.invokeAny(List.of(failing, failing))))
                .hasCauseThat()
                .isSameInstanceAs(failure);
        assertThrows(ExecutionException.class, () -> executor.invokeAny(List.of(cancelling)));
        assertThrows(
                TimeoutException.class,
                () -> executor.invokeAny(List.of(failing, () -> hold.then(1)), 2, MILLISECONDS));
        assertThrows(IllegalArgumentException.class, () -> executor.invokeAny(List.of()));
    }

    @Test
    void itServesCompletionServicesAndCompletableFutures() throws Exception {
        ExecutorCompletionService<Integer> service = new ExecutorCompletionService<>(executor);
        service.submit(() -> 1);

        assertThat(service.take().get()).isEqualTo(1);
        assertThat(CompletableFuture.supplyAsync(() -> 1, executor)
                        .thenApplyAsync(n -> n + 1, executor)
                        .get())
                .isEqualTo(2);
    }

    Hold occupy() {
        Hold hold = rig.hold();
        executor.execute(hold);
        executor.execute(hold);
        hold.awaitEntered(2);
        return hold;
    }

    /** Returns what {@code state}, {@code resultNow} and {@code exceptionNow} give, or the class of what they throw. */
    private static List<Object> ask(Future<?> future) throws ReflectiveOperationException {
        List<Object> answers = new ArrayList<>();
        answers.add(Future.class.getMethod("state").invoke(future).toString());
        for (String method : List.of("resultNow", "exceptionNow")) {
            try {
                answers.add(Future.class.getMethod(method).invoke(future));
            } catch (InvocationTargetException e) {
                answers.add(e.getCause().getClass());
            }
        }
        return answers;
    }
}
