package dev.bobbin.runtime.settings;

import dev.bobbin.Growth;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.PoolRules;
import dev.bobbin.rules.Spelling;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The settings given for one pool. One that a stronger source overrides leaves no trace in the result. */
final class PoolChanges {
    private record Entry(Source source, String key, String value) {}

    private final PoolSpec original;

    /** The original with the two values that constrain others at their most lenient, so that any change is valid. */
    private final PoolSpec relaxed;

    private final Map<Setting, Entry> entries = new EnumMap<>(Setting.class);

    PoolChanges(PoolSpec original) {
        this.original = original;
        this.relaxed = original.growth(Growth.EAGER).queueOrder(QueueOrder.FIFO);
    }

    /** Takes one entry, or throws if it is wrong in itself. Sources must come weakest first. */
    void add(Setting setting, Source source, String key, String value) {
        PoolSpec alone = alone(setting, value);
        Entry earlier = entries.put(setting, new Entry(source, key, value));
        if (earlier != null
                && earlier.source() == source
                && !alone(setting, earlier.value()).equals(alone)) {
            throw new IllegalArgumentException("it is " + Spelling.quote(value) + ", but "
                    + Spelling.quote(earlier.key()) + " is the same setting and is " + Spelling.quote(earlier.value())
                    + ". Remove one of them.");
        }
    }

    /** The spec with every change, or an exception if they do not go together. */
    PoolSpec result() {
        try {
            return entries.isEmpty() ? original : combine();
        } catch (IllegalArgumentException e) {
            String given = entries.values().stream()
                    .map(entry -> entry.source().describe(entry.key()))
                    .collect(Collectors.joining(", "));
            throw new IllegalArgumentException(given + ": " + e.getMessage(), e);
        }
    }

    /** The effect of one value on a pool with which no value can clash. */
    private PoolSpec alone(Setting setting, String value) {
        return setting.set(PoolSpec.io(original.name()), value);
    }

    private PoolSpec combine() {
        int ratioOverMax = strength(Setting.WAIT_RATIO) - strength(Setting.MAX_THREADS);
        Setting maximum = ratioOverMax > 0 ? Setting.WAIT_RATIO : Setting.MAX_THREADS;
        if (ratioOverMax == 0) {
            PoolRules.oneMaximum(
                    original.name(), entries.containsKey(Setting.MAX_THREADS), entries.containsKey(Setting.WAIT_RATIO));
        }
        PoolSpec spec = sized(set(relaxed, Setting.WORKLOAD), maximum);
        for (Setting setting : entries.keySet()) {
            if (!setting.isSize()) {
                spec = set(spec, setting);
            }
        }
        return spec.queueOrder((entries.containsKey(Setting.QUEUE_ORDER) ? spec : original).queueOrder())
                .growth((entries.containsKey(Setting.GROWTH) ? spec : original).growth());
    }

    /** Each size moves the other to fit, so the stronger goes last. Two numbers from one source must fit as they are. */
    private PoolSpec sized(PoolSpec spec, Setting maximum) {
        int maxOverCore = strength(maximum) - strength(Setting.CORE_THREADS);
        if (maxOverCore > 0) {
            return set(set(spec, Setting.CORE_THREADS), maximum);
        }
        PoolSpec withMax = set(spec, maximum);
        PoolSpec withBoth = set(withMax, Setting.CORE_THREADS);
        return maxOverCore == 0 && maximum == Setting.MAX_THREADS
                ? spec.threads(withBoth.coreThreads(), withMax.maxThreads())
                : withBoth;
    }

    private PoolSpec set(PoolSpec spec, Setting setting) {
        Entry entry = entries.get(setting);
        return entry == null ? spec : setting.set(spec, entry.value());
    }

    private int strength(Setting setting) {
        Entry entry = entries.get(setting);
        return entry == null ? 0 : entry.source().strength();
    }
}
