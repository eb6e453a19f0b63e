package dev.bobbin.processor.read;

import com.palantir.javapoet.AnnotationSpec;
import dev.bobbin.processor.model.Mentions;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeKind;

/** Reads the {@code @Scheduled} methods of a type. */
final class ScheduleReader {
    private ScheduleReader() {}

    static Schedule read(Reading reading) {
        Source source = reading.source();
        Members members = reading.members();
        Mentions mentions = reading.mentions();
        List<Schedule.Job> jobs = new ArrayList<>();
        for (List<Declaration> method : members.with(one -> one.annotated(Annotations.SCHEDULED) != null)) {
            SignatureReader reader = reading.signature(members.effective(method));
            Members.Governing governing = members.governing(method, Annotations.SCHEDULED, mentions);
            boolean returnsValue = reader.returnType().mirror().getKind() != TypeKind.VOID;
            if (returnsValue) {
                // Error Prone cannot know that the runtime waits for a future that a job returns.
                mentions.warnings().add("FutureReturnValueIgnored");
            }
            jobs.add(new Schedule.Job(reader.read(), governing.mark(), governing.rivals(), returnsValue));
        }
        List<AnnotationSpec> scopes = source.element().getAnnotationMirrors().stream()
                .filter(annotation ->
                        source.libraries().dagger() && Annotations.hasInject(Annotations.typeOf(annotation), "Scope"))
                .map(reading.copier()::copy)
                .toList();
        return new Schedule(source, mentions, scopes, jobs);
    }
}
