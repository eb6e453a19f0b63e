package dev.bobbin.scoreboard.board;

import java.util.HashMap;
import java.util.Map;

/**
 * A JMH benchmark method with its parameters.
 *
 * @param warmUp how much of the usual warm-up it gets; at 0 it is one long invocation that warms itself up
 * @param measure how much of the usual measuring time it gets
 */
public record Workload(
        Class<?> benchmark,
        String method,
        Map<String, String> parameters,
        double warmUp,
        double measure,
        int heapMegabytes) {
    static Workload of(Class<?> benchmark) {
        return of(benchmark, "run");
    }

    static Workload of(Class<?> benchmark, String method) {
        return new Workload(benchmark, method, Map.of(), 1, 1, 512);
    }

    Workload with(String parameter, Object value) {
        Map<String, String> more = new HashMap<>(parameters);
        more.put(parameter, value.toString());
        return new Workload(benchmark, method, Map.copyOf(more), warmUp, measure, heapMegabytes);
    }

    Workload warmUp(double share) {
        return new Workload(benchmark, method, parameters, share, measure, heapMegabytes);
    }

    Workload measure(double share) {
        return new Workload(benchmark, method, parameters, warmUp, share, heapMegabytes);
    }

    Workload heap(int megabytes) {
        return new Workload(benchmark, method, parameters, warmUp, measure, megabytes);
    }

    Workload once() {
        return warmUp(0);
    }
}
