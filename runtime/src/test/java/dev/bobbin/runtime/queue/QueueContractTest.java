package dev.bobbin.runtime.queue;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Calls.NOTHING;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Await;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.task.Task;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the runtime relies on from every queue. Bounds and hand-off are admission's: see {@code ExactCapacityTest}. */
class QueueContractTest {
    @Nested
    class Fifo extends Contract {
        Fifo() {
            super(FifoQueue::new, true);
        }
    }

    @Nested
    class FifoOfTinySegments extends Contract {
        FifoOfTinySegments() {
            super(gate -> new FifoQueue(gate, 2), true);
        }
    }

    @Nested
    class Priority extends Contract {
        Priority() {
            super(PriorityTaskQueue::new, true);
        }
    }

    @Nested
    class WorkStealing extends Contract {
        WorkStealing() {
            super(StealingQueue::new, false);
        }
    }

    abstract static class Contract {
        /** More than a segment or a deque holds. */
        private static final int MANY = 2_000;

        @RegisterExtension
        final Rig rig = new Rig();

        private final PauseGate gate = new PauseGate();
        private final TaskQueue queue;
        private final boolean workersKeepOrder;

        Contract(Function<PauseGate, TaskQueue> factory, boolean workersKeepOrder) {
            this.queue = factory.apply(gate);
            this.workersKeepOrder = workersKeepOrder;
        }

        @Test
        void aNewQueueIsEmpty() {
            assertThat(queue.isEmpty()).isTrue();
            assertThat(queue.poll()).isNull();
            assertThat(queue.pollPastGate()).isNull();
            assertThat(queue.register().poll()).isNull();
        }

        @Test
        void itBehavesAsAPlainQueueForOneThread() {
            Queue<Object> model = new ArrayDeque<>();
            Random random = new Random(1);

            for (int i = 0; i < 20_000; i++) {
                if (random.nextInt(10) < (i / MANY % 2 == 0 ? 8 : 1)) {
                    queue.add(i);
                    model.add(i);
                } else {
                    assertThat(queue.poll()).isEqualTo(model.poll());
                }
                assertThat(queue.isEmpty()).isEqualTo(model.isEmpty());
            }
        }

        @Test
        void oneEntryMayBeInItManyTimes() {
            TaskQueue own = queue.register();
            for (int i = 0; i < MANY; i++) {
                own.add(NOTHING);
            }

            assertThat(drain(own::poll)).hasSize(MANY);
        }

        @Test
        void aClosedGateStopsOnlyPoll() {
            TaskQueue own = queue.register();
            gate.close();
            queue.add("outside");
            own.add("inside");

            assertThat(queue.poll()).isNull();
            assertThat(own.poll()).isNull();
            assertThat(queue.isEmpty() || own.isEmpty()).isFalse();
            assertThat(drain(queue::pollPastGate)).containsExactly("outside", "inside");
            own.add("later");
            gate.open();
            assertThat(own.poll()).isEqualTo("later");
        }

        @ParameterizedTest
        @ValueSource(booleans = {true, false})
        void whatAWorkerAddedOthersCanTake(boolean itHasLeft) {
            TaskQueue own = queue.register();
            TaskQueue other = queue.register();
            List<Integer> added = IntStream.range(0, MANY).boxed().toList();
            added.forEach(own::add);
            if (itHasLeft) {
                own.deregister();
            }

            assertThat(other.isEmpty()).isFalse();
            assertThat(new HashSet<>(drain(other::poll))).isEqualTo(new HashSet<>(added));
            assertThat(queue.isEmpty()).isTrue();
        }

        @Test
        void aWorkerThatFeedsItselfDoesNotStarveAnOutsider() {
            TaskQueue own = queue.register();
            queue.add("outsider");
            List<Object> taken = new ArrayList<>();

            for (int i = 0; i < 100; i++) {
                own.add(i);
                taken.add(own.poll());
            }

            assertThat(taken).contains("outsider");
        }

        @Test
        void sweepingRemovesTombstonesAndNothingElse() {
            ThreadPool paused = rig.single();
            paused.pause();
            List<Object> live = new ArrayList<>();
            for (int i = 0; i < MANY; i++) {
                Task<?> task = (Task<?>) paused.submit(NOTHING);
                queue.add(task);
                if (i % 700 == 1) {
                    live.add(task);
                } else {
                    task.cancel(false);
                }
            }
            List<Object> sample = new ArrayList<>();
            queue.peek(sample, 2);

            queue.sweep();
            queue.add("later");

            assertThat(sample).isEqualTo(live.subList(0, 2));
            live.add("later");
            assertThat(drain(queue::poll)).isEqualTo(live);
        }

        @Test
        void aTakenEntryIsNotKept() {
            TaskQueue own = queue.register();
            own.add(new Object());
            own.add(new Object());

            List<Reference<Object>> taken = List.of(new WeakReference<>(queue.poll()), new WeakReference<>(own.poll()));

            assertThat(own.poll()).isNull();
            taken.forEach(Await::untilCollected);
            assertThat(queue.isEmpty()).isTrue();
        }

        @Test
        void underContentionEveryEntryIsTakenOnceAndInItsAddersOrder() {
            int threads = 4;
            int each = 30_000;
            AtomicIntegerArray takes = new AtomicIntegerArray(threads * each);
            AtomicInteger ids = new AtomicInteger();

            Caller.together(threads, () -> {
                int id = ids.getAndIncrement();
                TaskQueue view = id % 2 == 0 ? queue.register() : queue;
                int[] latest = new int[threads];
                for (int i = 0; i < each; i++) {
                    view.add(id * each + i);
                    if (id == 0 && i % 1_000 == 0) {
                        queue.sweep();
                    }
                    for (int n = 0; n < i % 3 && view.poll() instanceof Integer entry; n++) {
                        takes.incrementAndGet(entry);
                        if (workersKeepOrder && entry < latest[entry / each]) {
                            throw new AssertionError(entry + " came after " + latest[entry / each]);
                        }
                        latest[entry / each] = entry;
                    }
                }
            });
            drain(queue::poll).forEach(entry -> takes.incrementAndGet((Integer) entry));

            assertThat(IntStream.range(0, takes.length())
                            .filter(i -> takes.get(i) != 1)
                            .toArray())
                    .isEmpty();
        }

        private static List<Object> drain(Supplier<Object> take) {
            return Stream.generate(take).takeWhile(Objects::nonNull).toList();
        }
    }
}
