package dev.bobbin.processor.check;

import dev.bobbin.processor.model.LimitValues;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Member;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.ScheduledValues;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import dev.bobbin.rules.Cron;
import dev.bobbin.rules.PoolRules;
import dev.bobbin.rules.Spelling;
import java.util.List;
import javax.lang.model.element.ElementKind;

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
            checks.report(Problem.UNSCOPED_SCHEDULE, Location.of(source.element()), source.label(), checks.generated());
        }
    }

    private static void job(Schedule.Job job, Checks checks) {
        Signature method = job.signature();
        ScheduledValues scheduled = job.scheduled();
        checks.method(SCHEDULED, job);
        if (method.parameters().size() > (method.suspends() ? 1 : 0)) {
            checks.report(Problem.JOB_WITH_PARAMETERS, method.location(), method.label());
        }
        List<String> triggers = scheduled.triggers().stream().map(Member::name).toList();
        if (triggers.isEmpty()) {
            checks.report(Problem.NO_TRIGGER, scheduled.location(), method.label());
        } else if (triggers.size() > 1) {
            checks.report(
                    Problem.SEVERAL_TRIGGERS, scheduled.location(), method.label(), String.join(" and ", triggers));
        }
        checks.parse(SCHEDULED, scheduled.pool(), PoolRules::name);
        checks.duration(SCHEDULED, scheduled.initialDelay());
        for (Member<String> period : List.of(scheduled.fixedRate(), scheduled.fixedDelay())) {
            checks.positiveDuration(SCHEDULED, period, "The job would run without a break. Give it at least \"1ms\".");
        }
        checks.positiveDuration(
                SCHEDULED, scheduled.timeout(), "Every run would time out at once. Leave it out for no limit.");
        if (scheduled.cron().isSet()) {
            checks.parse(SCHEDULED, scheduled.cron(), Cron::parse)
                    .ifPresent(cron -> weekdays(cron, scheduled.cron().location(), checks));
            checks.parse(SCHEDULED, scheduled.zone(), Cron::zone);
        } else if (scheduled.zone().isSet()) {
            checks.report(Problem.ZONE_WITHOUT_CRON, scheduled.zone().location(), method.label());
        }
        limit(job, checks);
    }

    /** An inherited job has no annotation here, and was warned of where it was written. */
    private static void weekdays(Cron cron, Location location, Checks checks) {
        if (location.annotation() != null && cron.mayNumberWeekdaysAsQuartz()) {
            checks.report(
                    Problem.QUARTZ_WEEKDAYS,
                    location,
                    Spelling.quote(cron.toString()),
                    Spelling.quote(cron.withWeekdayNames(1)),
                    Spelling.quote(cron.withWeekdayNames(0)));
        }
    }

    /** A limit that the job's type or its facade's method also uses has its effect there. */
    private static void limit(Schedule.Job job, Checks checks) {
        LimitValues limit = job.resilience().limit();
        if (limit != null
                && limit.location().element().getKind() == ElementKind.METHOD
                && !job.overloaded()
                && limit.concurrent().isSet()
                && !limit.rate().isSet()
                && !limit.name().isSet()) {
            checks.report(
                    Problem.LIMIT_OF_LONE_JOB, limit.location(), job.signature().label());
        }
    }
}
