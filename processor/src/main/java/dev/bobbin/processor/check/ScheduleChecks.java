package dev.bobbin.processor.check;

import dev.bobbin.processor.model.Mark;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Site;
import dev.bobbin.processor.model.Source;
import dev.bobbin.rules.Cron;
import dev.bobbin.rules.PoolRules;
import java.util.List;

/** The rules of {@code @Scheduled}. */
final class ScheduleChecks {
    private static final String SCHEDULED = "Scheduled";

    private ScheduleChecks() {}

    static void run(Schedule schedule, Checks checks) {
        schedule.jobs().forEach(job -> job(job, checks));
        checks.poolCount(schedule.pools());
        Source source = schedule.source();
        if (source.libraries().dagger()
                && source.injectable()
                && schedule.scopes().isEmpty()) {
            checks.report(Problem.UNSCOPED_SCHEDULE, Site.of(source.element()), source.label(), checks.generated());
        }
    }

    private static void job(Schedule.Job job, Checks checks) {
        Signature method = job.signature();
        Mark mark = job.mark();
        checks.method(SCHEDULED, method, job.rivals());
        if (!method.parameters().isEmpty()) {
            checks.report(Problem.JOB_WITH_PARAMETERS, method.site(), method.label());
        }
        if (job.triggers().isEmpty()) {
            checks.report(Problem.NO_TRIGGER, mark.site(), method.label());
        } else if (job.triggers().size() > 1) {
            checks.report(Problem.SEVERAL_TRIGGERS, mark.site(), method.label(), String.join(" and ", job.triggers()));
        }
        checks.value(SCHEDULED, mark, "pool", PoolRules::name);
        checks.duration(SCHEDULED, mark, "initialDelay");
        for (String period : List.of("fixedRate", "fixedDelay")) {
            checks.positiveDuration(
                    SCHEDULED, mark, period, "The job would run without a break. Give it at least \"1ms\".");
        }
        if (mark.has("cron")) {
            checks.value(SCHEDULED, mark, "cron", Cron::parse);
        }
        if (mark.has("zone") && !mark.has("cron")) {
            checks.report(Problem.ZONE_WITHOUT_CRON, mark.site("zone"), method.label());
        } else if (mark.has("zone")) {
            checks.value(SCHEDULED, mark, "zone", Cron::zone);
        }
    }
}
