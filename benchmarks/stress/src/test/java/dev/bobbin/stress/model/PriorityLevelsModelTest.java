package dev.bobbin.stress.model;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.runtime.dispatch.Call;
import dev.bobbin.runtime.queue.Gate;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Site;
import dev.bobbin.stress.Calls;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The priority queue. A task is a number, whose remainder by three is its priority. */
@Tag("model")
public class PriorityLevelsModelTest {
    @Test
    void givesTheOldestTaskOfTheHighestPriority() {
        ModelChecking.options()
                .actorsBefore(1)
                .sequentialSpecification(Model.class)
                .check(Subject.class);
    }

    private static int priorityOf(int task) {
        return task % 3;
    }

    /** The real queue. */
    public static class Subject {
        private final TaskQueue queue = TaskQueue.create(QueueOrder.PRIORITY, new Gate());

        @Operation
        public void add(@Param(gen = IntGen.class, conf = "0:8") int task) {
            Call<Object> call = Calls.of(() -> null);
            call.bind(new Site(null, Integer.toString(task), Policy.POOL_DEFAULT, priorityOf(task), 0), false);
            queue.add(call);
        }

        @Operation
        public String poll() {
            return queue.poll() instanceof Call<?> call ? call.taskName() : null;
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
