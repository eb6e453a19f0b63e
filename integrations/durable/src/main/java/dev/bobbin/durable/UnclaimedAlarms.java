package dev.bobbin.durable;

import dev.bobbin.pool.Alarm;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Spelling;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Raises an alarm for each name whose rows have waited long and that this node cannot run. Only the poller calls it. */
final class UnclaimedAlarms {
    private final Duration after;
    private final Consumer<Alarm> out;
    private final Set<String> raised = new HashSet<>();

    UnclaimedAlarms(Duration after, Consumer<Alarm> out) {
        this.after = after;
        this.out = out;
    }

    void check(Map<String, Instant> earliest, Set<String> known) {
        Instant limit = Instant.now().minus(after);
        Set<String> old = new HashSet<>();
        earliest.forEach((name, due) -> {
            if (due.isBefore(limit) && !known.contains(name)) {
                old.add(name);
            }
        });
        for (String name : old) {
            if (raised.add(name)) {
                send(
                        name,
                        false,
                        "have waited for over " + Durations.format(after) + ", and this node "
                                + (name.startsWith(Format.CURRENT)
                                        ? "has no such method. Start a node that has made its facade or schedule; if the method was"
                                                + " renamed, give it its former name in @Durable; or use DurableCalls.deleteWaiting."
                                        : "cannot read their format. Start a node with a newer bobbin-durable."));
            }
        }
        for (String name : List.copyOf(raised)) {
            if (!old.contains(name)) {
                raised.remove(name);
                send(name, true, "are no longer waiting in vain.");
            }
        }
    }

    private void send(String taskName, boolean recovered, String state) {
        String name = taskName.replaceFirst("^(" + Format.CALL + "|" + Format.JOB + ")", "");
        String message = "Durable calls of " + Spelling.quote(name) + " " + state;
        out.accept(new Alarm("io", Alarm.Kind.UNCLAIMED, recovered, message, List.of(name), List.of()));
    }
}
