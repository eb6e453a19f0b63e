package dev.bobbin.stress.model;

import dev.bobbin.QueueOrder;
import dev.bobbin.runtime.queue.PauseGate;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The priority queue. A task is a number, whose remainder by three is its priority. */
@Tag("model")
public class PriorityTaskQueueModelTest {
    @Test
    void givesTheOldestTaskOfTheHighestPriority() {
        ModelChecking.options()
                .actorsBefore(1)
                .sequentialSpecification(Model.class)
                .check(Subject.class);
    }

    /** Random scenarios seldom have what this takes: three levels, of which the upper two are empty. */
    @Test
    void takerThatIsOvertakenByTwoAdditionsDoesNotTakeTheLower() throws NoSuchMethodException {
        Actor poll = new Actor(Subject.class.getMethod("poll"), List.of());
        List<Actor> before = List.of(add(2), add(1), poll, poll, add(0));
        List<List<Actor>> threads = List.of(List.of(poll), List.of(add(2), add(1)));
        ModelChecking.options()
                .iterations(0)
                .addCustomScenario(new ExecutionScenario(before, threads, List.of(), null))
                .sequentialSpecification(Model.class)
                .check(Subject.class);
    }

    private static Actor add(int task) throws NoSuchMethodException {
        return new Actor(Subject.class.getMethod("add", int.class), List.of(task));
    }

    private static int priorityOf(int task) {
        return task % 3;
    }

    /** The real queue. */
    public static class Subject {
        private final TaskQueue queue = RunQueue.inOrder(QueueOrder.PRIORITY, new PauseGate());

        @Operation
        public void add(@Param(gen = IntGen.class, conf = "0:8") int task) {
            queue.add(ModelChecking.call(task, priorityOf(task)));
        }

        @Operation
        public String poll() {
            return queue.poll() instanceof Task<?> call ? call.taskName() : null;
        }
    }

    /** A list in the order in which its tasks are due. */
    public static class Model {
        private final List<Integer> tasks = new ArrayList<>();

        public void add(int task) {
            int ahead = (int) tasks.stream()
                    .filter(earlier -> priorityOf(earlier) >= priorityOf(task))
                    .count();
            tasks.add(ahead, task);
        }

        public String poll() {
            return tasks.isEmpty() ? null : tasks.remove(0).toString();
        }
    }
}
