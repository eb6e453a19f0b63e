package dev.bobbin.spring;

import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.timer.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.support.CronTrigger;
import org.springframework.scheduling.support.SimpleTriggerContext;

/**
 * Spring's trigger as one of Bobbin's. Bobbin's are asked under the timer's lock, where no user code may run, so Spring's
 * is asked beforehand: by the scheduling thread, and then at the end of each run.
 */
final class SpringTrigger implements dev.bobbin.runtime.schedule.Trigger {
    private final Trigger trigger;
    private final Clock clock;
    private final String description;
    private final SimpleTriggerContext history;
    private volatile Instant next = Instant.MAX;

    SpringTrigger(Trigger trigger, Clock clock) {
        this.trigger = trigger;
        this.clock = clock;
        this.description =
                trigger instanceof CronTrigger cron ? "cron " + cron.getExpression() : "by " + TaskNames.of(trigger);
        this.history = new SimpleTriggerContext(clock);
    }

    static long nanosUntil(Instant time, Clock clock) {
        Instant now = clock.instant();
        return time.isAfter(now) ? Durations.nanos(Duration.between(now, time)) : 0;
    }

    /** Takes the next time, and returns whether there is one. */
    boolean advance() {
        next = Instant.MAX;
        Instant time = trigger.nextExecution(history);
        if (time != null) {
            next = time;
        }
        return time != null;
    }

    /** Runs the body, and takes the next time however that ends. */
    void run(Runnable body) {
        Instant started = clock.instant();
        try {
            body.run();
        } finally {
            history.update(next, started, clock.instant());
            advance();
        }
    }

    /** Whether no run is to come, because the trigger has said so or has thrown. */
    boolean isOver() {
        return next.equals(Instant.MAX);
    }

    @Override
    public long first(long now) {
        return Timer.after(now, nanosUntil(next, clock));
    }

    @Override
    public long next(long due, long started, long now) {
        return first(now);
    }

    @Override
    public String describe() {
        return description;
    }
}
