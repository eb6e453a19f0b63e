package dev.bobbin.processor.check;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.processor.model.Mark;
import dev.bobbin.processor.model.Pools;
import dev.bobbin.rules.PoolRules;
import dev.bobbin.rules.Spelling;
import java.util.HashSet;
import java.util.Set;

/** Applies to each {@code @Pool} those of the {@link PoolRules} for which it gives all the values. */
final class PoolChecks {
    private static final String CORE = "coreThreads";
    private static final String MAX = "maxThreads";

    private final Checks checks;
    private final Pools.Definition pool;
    private final Mark mark;

    private PoolChecks(Checks checks, Pools.Definition pool) {
        this.checks = checks;
        this.pool = pool;
        this.mark = pool.mark();
    }

    static void run(Pools pools, Checks checks) {
        Set<String> defined = new HashSet<>();
        Set<String> overridden = new HashSet<>();
        for (Pools.Definition pool : pools.definitions()) {
            if (!(pool.overrides() ? overridden : defined).add(pool.name())) {
                checks.report(
                        Problem.DUPLICATE_POOL,
                        pool.mark().site("name"),
                        pools.source().label(),
                        Spelling.quote(pool.name()));
            }
            new PoolChecks(checks, pool).values();
        }
    }

    private void values() {
        String name = pool.name();
        checks.value("Pool", mark, "name", PoolRules::name);
        Pools.DURATIONS.forEach(member -> checks.duration("Pool " + Spelling.quote(name), mark, member));
        int core = mark.integer(CORE);
        int max = mark.integer(MAX);
        int capacity = mark.integer("queueCapacity");
        rule(CORE, () -> PoolRules.coreThreads(name, core));
        rule(MAX, () -> PoolRules.maxThreads(name, max));
        rule("waitRatio", () -> PoolRules.waitRatio(name, mark.real("waitRatio")));
        rule("waitRatio", () -> PoolRules.oneMaximum(name, mark.has(MAX), true));
        rule("queueCapacity", () -> PoolRules.queueCapacity(name, capacity));
        rule("scheduleCapacity", () -> PoolRules.scheduleCapacity(name, mark.integer("scheduleCapacity")));
        rule("queueAlarm", () -> PoolRules.queueAlarm(name, mark.integer("queueAlarm")));
        rule("policy", () -> PoolRules.policy(name, Policy.valueOf(mark.text("policy"))));
        rule(
                "queueOrder",
                () -> PoolRules.queueOrder(name, pool.workload(), QueueOrder.valueOf(mark.text("queueOrder"))));
        if (mark.has(CORE) && mark.has(MAX) && core >= 0 && max > 0) {
            rule(CORE, () -> PoolRules.threads(name, core, max));
            rule("growth", () -> PoolRules.growth(name, Growth.valueOf(mark.text("growth")), capacity, core, max));
        }
    }

    private void rule(String member, Runnable rule) {
        try {
            if (mark.has(member)) {
                rule.run();
            }
        } catch (IllegalArgumentException e) {
            checks.report(Problem.BAD_POOL, mark.site(member), String.valueOf(e.getMessage()));
        }
    }
}
