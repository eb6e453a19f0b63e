package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Durations;
import dev.bobbin.rules.MethodRules;
import dev.bobbin.runtime.method.BatchSpec;
import dev.bobbin.runtime.method.BreakerSpec;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.method.MethodId;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.method.RetrySpec;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;

/**
 * One setting that was given for a method.
 *
 * @param method the method's name, as the key has it
 * @param rank higher wins; equal for the entries of one source, or of one call to {@code reconfigure}
 * @param origin the key and its source, for messages
 */
record MethodChange(String method, MethodSetting setting, String value, long rank, String origin) {
    /** Has every part, so that a value can be tried before its method is known. */
    static final MethodSpec ANY_METHOD = MethodSpec.of(MethodId.of("", "", ""), "")
            .withRetry(RetrySpec.DEFAULT)
            .withLimit(LimitSpec.DEFAULT)
            .withBreaker(BreakerSpec.DEFAULT)
            .withBatch(BatchSpec.DEFAULT)
            .withJob(JobSpec.fixedRate(Duration.ofDays(1)));

    /** Whether this only withdraws earlier settings, so that the annotation's value holds again. */
    boolean isReset() {
        return value.equalsIgnoreCase("default");
    }

    /** Returns the effect on a method that has every part, or throws if the value is wrong in itself. */
    MethodSpec alone() {
        return isReset() ? ANY_METHOD : setting.set(ANY_METHOD, value);
    }

    /** Of two changes to the same thing, returns the one that holds. Throws if one source gives both and they differ. */
    static MethodChange winner(MethodChange a, MethodChange b) {
        if (a.rank != b.rank) {
            return a.rank > b.rank ? a : b;
        }
        if (a.isReset() || b.isReset()) {
            return a.isReset() ? b : a;
        }
        if (!a.alone().equals(b.alone())) {
            String why = a.setting == b.setting ? "give one value differently" : "both set the job's timing";
            throw new IllegalArgumentException(a.origin + " and " + b.origin + " " + why + ". Remove one of them.");
        }
        return a;
    }

    /** Returns the method with these changes, of which those that lose leave no trace. */
    static MethodSpec applyAll(MethodSpec method, Collection<MethodChange> changes) {
        Map<MethodSetting, MethodChange> winners = new EnumMap<>(MethodSetting.class);
        changes.forEach(change -> winners.merge(change.setting.slot(), change, MethodChange::winner));
        winners.values().removeIf(MethodChange::isReset);

        // Each delay moves the other to fit, so the stronger goes last. Two from one source must fit as they are.
        MethodChange delay = winners.get(MethodSetting.RETRY_DELAY);
        MethodChange max = winners.get(MethodSetting.RETRY_MAX_DELAY);
        if (delay != null && max != null && delay.rank == max.rank) {
            try {
                MethodRules.delays(Durations.parse(delay.value), Durations.parse(max.value));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(delay.origin + ", " + max.origin + ": " + e.getMessage(), e);
            }
        }
        MethodSpec spec = method;
        for (MethodChange change : winners.values().stream()
                .sorted(Comparator.comparingLong(MethodChange::rank))
                .toList()) {
            spec = change.setting.set(spec, change.value);
        }
        return spec;
    }
}
