package dev.bobbin.processor.read;

import com.palantir.javapoet.AnnotationSpec;
import dev.bobbin.processor.model.Conflict;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the {@code @Scheduled} methods of a type. */
final class ScheduleReader {
    private ScheduleReader() {}

    static Schedule read(ReadContext context) {
        Source source = context.source();
        Members members = context.members();
        RoutedMethods routed = new RoutedMethods(context);
        List<Schedule.Job> jobs = new ArrayList<>();
        for (List<Declaration> method : routed.scheduled()) {
            SignatureReader reader = context.signature(members.effective(method));
            Signature signature = reader.read();
            List<Conflict> conflicts = new ArrayList<>();
            jobs.add(new Schedule.Job(
                    signature,
                    Returned.kindOf(reader.returnType()),
                    routed.isOverloaded(signature),
                    members.applicable(method, Annotations.SCHEDULED, reader.copier(), conflicts)
                            .orElseThrow()
                            .scheduled(),
                    routed.resilience(method, reader, conflicts),
                    routed.durable(method, reader, conflicts),
                    conflicts,
                    SpringAnnotations.applyingTo(method, members.hierarchy())));
            // A schedule does not name the return type, but must know whether it is a future.
            TypeMirror returned = reader.returnType().resolve().mirror();
            if (returned.getKind() == TypeKind.ERROR) {
                reader.copier().copy(reader.returnType());
            }
        }
        List<AnnotationSpec> scopes = source.element().getAnnotationMirrors().stream()
                .filter(annotation ->
                        source.libraries().dagger() && Annotations.hasInject(Annotations.typeOf(annotation), "Scope"))
                .map(context.copier()::copy)
                .toList();
        return new Schedule(source, context.references(), scopes, jobs);
    }
}
