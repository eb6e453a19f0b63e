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

    private final Map<PoolSetting, Entry> entries = new EnumMap<>(PoolSetting.class);

    PoolChanges(PoolSpec original) {
        this.original = original;
        this.relaxed = original.growth(Growth.EAGER).queueOrder(QueueOrder.FIFO);
    }

    /** Takes one entry, or throws if it is wrong in itself. Sources must come weakest first. */
    void add(PoolSetting setting, Source source, String key, String value) {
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
    private PoolSpec alone(PoolSetting setting, String value) {
        return setting.set(PoolSpec.io(original.name()), value);
    }

    private PoolSpec combine() {
        int ratioOverMax = strength(PoolSetting.WAIT_RATIO) - strength(PoolSetting.MAX_THREADS);
        PoolSetting maximum = ratioOverMax > 0 ? PoolSetting.WAIT_RATIO : PoolSetting.MAX_THREADS;
        if (ratioOverMax == 0) {
            PoolRules.oneMaximum(
                    original.name(),
                    entries.containsKey(PoolSetting.MAX_THREADS),
                    entries.containsKey(PoolSetting.WAIT_RATIO));
        }
        PoolSpec spec = sized(set(relaxed, PoolSetting.WORKLOAD), maximum);
        for (PoolSetting setting : entries.keySet()) {
            if (!setting.isSize()) {
                spec = set(spec, setting);
            }
        }
        return spec.queueOrder((entries.containsKey(PoolSetting.QUEUE_ORDER) ? spec : original).queueOrder())
                .growth((entries.containsKey(PoolSetting.GROWTH) ? spec : original).growth());
    }

    /** Each size moves the other to fit, so the stronger goes last. Two numbers from one source must fit as they are. */
    private PoolSpec sized(PoolSpec spec, PoolSetting maximum) {
        int maxOverCore = strength(maximum) - strength(PoolSetting.CORE_THREADS);
        if (maxOverCore > 0) {
            return set(set(spec, PoolSetting.CORE_THREADS), maximum);
        }
        PoolSpec withMax = set(spec, maximum);
        PoolSpec withBoth = set(withMax, PoolSetting.CORE_THREADS);
        return maxOverCore == 0 && maximum == PoolSetting.MAX_THREADS
                ? spec.threads(withBoth.coreThreads(), withMax.maxThreads())
                : withBoth;
    }

    private PoolSpec set(PoolSpec spec, PoolSetting setting) {
        Entry entry = entries.get(setting);
        return entry == null ? spec : setting.set(spec, entry.value());
    }

    private int strength(PoolSetting setting) {
        Entry entry = entries.get(setting);
        return entry == null ? 0 : entry.source().strength();
    }
}
