package dev.bobbin.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import java.util.List;

/**
 * The plan of an {@code XxxSchedule}.
 *
 * @param scopes the dependency-injection scopes of the source
 */
public record Schedule(Source source, Mentions mentions, List<AnnotationSpec> scopes, List<Job> jobs) implements Plan {
    /** The members of {@code @Scheduled} that say when a job runs, of which it gives one. */
    public static final List<String> TRIGGERS = List.of("fixedRate", "fixedDelay", "cron");

    /**
     * A {@code @Scheduled} method.
     *
     * @param rivals types that pass down other settings for it, none of which overrides the rest
     */
    public record Job(Signature signature, Mark mark, List<String> rivals, boolean returnsValue) {
        /** The triggers that it gives. */
        public List<String> triggers() {
            return TRIGGERS.stream().filter(mark::has).toList();
        }
    }

    @Override
    public ClassName name() {
        return Product.SCHEDULE.nameFor(source.name());
    }

    @Override
    public boolean isEmpty() {
        return jobs.isEmpty();
    }

    /** The pools in use, in the order of the constructor's parameters. */
    public List<String> pools() {
        return jobs.stream().map(job -> job.mark().pool()).distinct().sorted().toList();
    }
}
