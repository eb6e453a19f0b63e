package dev.bobbin.processor.read;

import com.palantir.javapoet.AnnotationSpec;
import dev.bobbin.processor.model.Mentions;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** Reads the {@code @Scheduled} methods of a type. */
final class ScheduleReader {
    private ScheduleReader() {}

    static Schedule read(Round round, TypeElement type) {
        Mentions mentions = Mentions.none();
        TypeCopier copier = new TypeCopier(round, type, mentions);
        Source source = SourceReader.read(round, type, copier);
        Members members = new Members(round, type, mentions);
        List<Schedule.Job> jobs = new ArrayList<>();
        for (List<Declaration> method : members.with(one -> one.annotated(Annotations.SCHEDULED) != null)) {
            SignatureReader reader = new SignatureReader(round, source, copier, members.effective(method));
            Members.Governing governing = members.governing(method, Annotations.SCHEDULED, mentions);
            boolean returnsValue = reader.returnType().mirror().getKind() != TypeKind.VOID;
            jobs.add(new Schedule.Job(reader.read(), governing.mark(), governing.rivals(), returnsValue));
        }
        List<AnnotationSpec> scopes = type.getAnnotationMirrors().stream()
                .filter(annotation ->
                        source.libraries().dagger() && Annotations.hasInject(Annotations.typeOf(annotation), "Scope"))
                .map(copier::copy)
                .toList();
        return new Schedule(source, mentions, scopes, jobs);
    }
}
