package dev.bobbin.processor.check;

import dev.bobbin.processor.model.Member;
import dev.bobbin.processor.model.PoolValues;
import dev.bobbin.processor.model.Pools;
import dev.bobbin.rules.PoolRules;
import dev.bobbin.rules.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Applies to each {@code @Pool} those of the {@link PoolRules} for which it gives all the values. */
final class PoolChecks {
    private final Checks checks;
    private final PoolValues pool;

    private PoolChecks(Checks checks, PoolValues pool) {
        this.checks = checks;
        this.pool = pool;
    }

    static void run(Pools pools, Checks checks) {
        Set<String> defined = new HashSet<>();
        Set<String> overridden = new HashSet<>();
        for (PoolValues pool : pools.definitions()) {
            Member<String> name = pool.name();
            if (!(pool.overrides() ? overridden : defined).add(name.value())) {
                checks.report(
                        Problem.DUPLICATE_POOL, name.location(), pools.source().label(), Spelling.quote(name.value()));
            }
            new PoolChecks(checks, pool).values();
        }
    }

    private void values() {
        String name = pool.name().value();
        checks.parse("Pool", pool.name(), PoolRules::name);
        List.of(pool.keepAlive(), pool.blockTimeout(), pool.slowTaskAlarm(), pool.stallAlarm())
                .forEach(member -> checks.duration("Pool " + Spelling.quote(name), member));
        rule(pool.coreThreads(), core -> PoolRules.coreThreads(name, core));
        rule(pool.maxThreads(), max -> PoolRules.maxThreads(name, max));
        rule(pool.waitRatio(), ratio -> PoolRules.waitRatio(name, ratio));
        rule(
                pool.waitRatio(),
                unused -> PoolRules.oneMaximum(name, pool.maxThreads().isSet(), true));
        rule(pool.queueCapacity(), capacity -> PoolRules.queueCapacity(name, capacity));
        rule(pool.scheduleCapacity(), capacity -> PoolRules.scheduleCapacity(name, capacity));
        rule(pool.queueAlarm(), tasks -> PoolRules.queueAlarm(name, tasks));
        rule(pool.policy(), policy -> PoolRules.policy(name, policy));
        rule(pool.queueOrder(), order -> PoolRules.queueOrder(name, pool.effectiveWorkload(), order));
        int core = pool.coreThreads().value();
        int max = pool.maxThreads().value();
        // Either is negative if it is unset.
        if (core >= 0 && max > 0) {
            rule(pool.coreThreads(), unused -> PoolRules.threads(name, core, max));
            rule(
                    pool.growth(),
                    growth ->
                            PoolRules.growth(name, growth, pool.queueCapacity().value(), core, max));
        }
    }

    private <T> void rule(Member<T> member, Consumer<T> rule) {
        checks.rule("", member, rule);
    }
}
