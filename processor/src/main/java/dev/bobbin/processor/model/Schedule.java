package dev.bobbin.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plan of an {@code XxxSchedule}.
 *
 * @param scopes the dependency-injection scopes of the source
 */
public record Schedule(Source source, ReferencedTypes references, List<AnnotationSpec> scopes, List<Job> jobs)
        implements Plan {
    /** A {@code @Scheduled} method. */
    public record Job(
            Signature signature,
            ReturnKind returns,
            boolean overloaded,
            ScheduledValues scheduled,
            Resilience resilience,
            @Nullable Durability durable,
            List<Conflict> conflicts,
            @Nullable SpringAnnotation spring)
            implements RoutedMethod {
        @Override
        public String pool() {
            return scheduled.pool().value();
        }

        @Override
        public boolean hasLimitKey() {
            return false;
        }
    }

    @Override
    public ClassName name() {
        return source.generated().of(OutputKind.SCHEDULE);
    }

    @Override
    public boolean isEmpty() {
        return jobs.isEmpty();
    }

    @Override
    public List<Job> routes() {
        return jobs;
    }
}
