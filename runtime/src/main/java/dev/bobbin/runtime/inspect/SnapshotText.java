package dev.bobbin.runtime.inspect;

import dev.bobbin.pool.MethodStats;
import dev.bobbin.rules.Durations;
import dev.bobbin.snapshot.CallSnapshot;
import dev.bobbin.snapshot.FailureGroup;
import dev.bobbin.snapshot.JobSnapshot;
import dev.bobbin.snapshot.MethodSnapshot;
import dev.bobbin.snapshot.PoolSnapshot;
import dev.bobbin.snapshot.Snapshot;
import dev.bobbin.snapshot.WaitGroup;
import dev.bobbin.snapshot.WaitReason;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A snapshot as text, with what is wrong first. */
final class SnapshotText {
    private final StringBuilder text = new StringBuilder();

    private SnapshotText() {}

    static String of(Snapshot snapshot) {
        SnapshotText out = new SnapshotText();
        out.line(0, "Bobbin at " + snapshot.taken() + (snapshot.closing() ? ", closing" : ""));
        out.section("Alarms", snapshot.alarms(), alarm -> alarm.kind() + ": " + alarm.message());
        snapshot.pools().forEach(out::pool);
        out.section("Methods", snapshot.methods(), SnapshotText::method);
        out.section("Jobs", snapshot.jobs(), SnapshotText::job);
        out.section("Recent failures", snapshot.failures(), SnapshotText::failures);
        return out.text.toString();
    }

    private void pool(PoolSnapshot pool) {
        line(0, "");
        line(0, "Pool " + pool.name() + " (" + pool.state() + (pool.paused() ? ", paused" : "") + "): " + pool.stats());
        calls("Running", pool.running(), 0);
        for (WaitGroup group : pool.waiting()) {
            calls(group.count() + " waiting for " + awaited(group.reason()), group.oldest(), group.count());
        }
    }

    private void calls(String title, List<CallSnapshot> calls, long count) {
        if (!calls.isEmpty()) {
            line(1, title + (count > calls.size() ? ", the oldest:" : ":"));
        }
        for (CallSnapshot call : calls) {
            line(
                    2,
                    call.id() + " " + call.method() + " for " + Durations.format(call.age())
                            + part(" on ", call.thread()) + part(", key ", call.key())
                            + part(", waits for ", call.waitsFor()));
        }
    }

    private static String awaited(WaitReason reason) {
        return switch (reason) {
            case WORKER -> "a worker";
            case KEY -> "a key";
            case LIMIT -> "a limit";
            case RETRY -> "a retry";
            case BATCH -> "a batch";
            case STAGE -> "a returned stage";
        };
    }

    private static String method(MethodSnapshot method) {
        MethodStats stats = method.stats();
        return method.id() + " on " + method.pool() + ": calls=" + method.calls() + ", failures=" + method.failures()
                + (stats == null
                        ? ""
                        : ", attempts=" + stats.attempts() + ", waitingForRetry=" + stats.waitingForRetry()
                                + ", waitingForLimit=" + stats.waitingForLimit() + ", openBreakers="
                                + stats.openBreakers());
    }

    private static String job(JobSnapshot job) {
        return job.id() + " " + job.name() + " on " + job.pool() + ", " + job.schedule()
                + (job.enabled() ? "" : ", switched off") + (job.running() ? ", running" : "")
                + part(", last ", job.lastRun()) + part(" failed with ", job.lastFailure())
                + part(", next ", job.nextRun());
    }

    private static String failures(FailureGroup group) {
        return group.count() + " of " + group.method() + " on " + group.pool() + ", last " + group.last() + ": "
                + group.type() + (group.message().isEmpty() ? "" : ": " + group.message());
    }

    private static String part(String lead, @Nullable Object value) {
        return value == null ? "" : lead + value;
    }

    private <T> void section(String title, List<T> items, Function<T, String> describe) {
        if (!items.isEmpty()) {
            line(0, "");
            line(0, title + ":");
            items.forEach(item -> line(1, describe.apply(item)));
        }
    }

    /** A key or a message must not pass for a line of its own. */
    private void line(int depth, String content) {
        text.append("  ".repeat(depth))
                .append(content.replaceAll("[\\p{Cntrl}\\v]", " "))
                .append('\n');
    }
}
