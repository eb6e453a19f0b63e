package dev.bobbin.runtime.task;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the futures that cannot end before certain others have. It copies the graph of sources, takes each future that
 * has none to be free, and frees those that then have what they need. What is left is stuck.
 */
public final class Deadlocks {
    private final IdentityHashMap<BobbinFuture<?>, Node> nodes = new IdentityHashMap<>();
    private final List<Node> found = new ArrayList<>();

    private Deadlocks(List<? extends BobbinFuture<?>> roots, Collection<? extends BobbinFuture<?>> held) {
        roots.forEach(this::nodeOf);
        ArrayDeque<Node> free = new ArrayDeque<>();
        List<BobbinFuture<?>> sources = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            Node node = found.get(i);
            if (held.contains(node.future)) {
                node.needs = Integer.MAX_VALUE;
                continue;
            }
            sources.clear();
            boolean needsAll = node.future.isDone() || node.future.addSources(sources);
            for (BobbinFuture<?> source : sources) {
                nodeOf(source).waiters.add(node);
            }
            node.needs = needsAll ? sources.size() : Math.min(sources.size(), 1);
            if (node.needs == 0) {
                free.add(node);
            }
        }
        for (Node next; (next = free.poll()) != null; ) {
            for (Node waiter : next.waiters) {
                if (--waiter.needs == 0) {
                    free.add(waiter);
                }
            }
        }
    }

    /** Returns those of {@code tasks} that cannot end before one of {@code held} has, in their order. */
    public static List<Task<?>> stuckBehind(List<Task<?>> tasks, Collection<? extends BobbinFuture<?>> held) {
        Deadlocks graph = new Deadlocks(tasks, held);
        return tasks.stream()
                .filter(task -> graph.nodeOf(task).needs > 0 && !held.contains(task))
                .toList();
    }

    /** Returns null if {@code target} can end before the {@code held} futures; otherwise the nearest stuck task's name. */
    static @Nullable String explain(BobbinFuture<?> target, Collection<? extends BobbinFuture<?>> held) {
        Deadlocks graph = new Deadlocks(List.of(target), held);
        if (graph.nodeOf(target).needs <= 0) {
            return null;
        }
        for (Node node : graph.found) {
            if (node.needs > 0 && node.future instanceof Task<?> task) {
                return task.taskName();
            }
        }
        return "a stage";
    }

    private Node nodeOf(BobbinFuture<?> future) {
        Node node = nodes.get(future);
        if (node == null) {
            node = new Node(future);
            nodes.put(future, node);
            found.add(node);
        }
        return node;
    }

    private static final class Node {
        final BobbinFuture<?> future;
        final List<Node> waiters = new ArrayList<>(1);

        /** How many more of its sources have to be free. */
        int needs;

        Node(BobbinFuture<?> future) {
            this.future = future;
        }
    }
}
