package dev.bobbin.scoreboard.board;

import java.util.HashMap;
import java.util.Map;

/**
 * A JMH benchmark method with its parameters.
 *
 * @param warmUp how much of the usual warm-up it gets; at 0 it is one long invocation that warms itself up
 */
public record Workload(Class<?> benchmark, String method, Map<String, String> parameters, double warmUp) {
    static Workload of(Class<?> benchmark) {
        return of(benchmark, "run");
    }

    static Workload of(Class<?> benchmark, String method) {
        return new Workload(benchmark, method, Map.of(), 1);
    }

    Workload with(String parameter, Object value) {
        Map<String, String> more = new HashMap<>(parameters);
        more.put(parameter, value.toString());
        return new Workload(benchmark, method, Map.copyOf(more), warmUp);
    }

    Workload warmUp(double share) {
        return new Workload(benchmark, method, parameters, share);
    }

    Workload once() {
        return warmUp(0);
    }
}
