package dev.bobbin.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Schedule;
import dev.bobbin.processor.model.Source;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes an {@code XxxSchedule}: a list of jobs, which the runtime starts and stops. */
final class ScheduleWriter {
    private ScheduleWriter() {}

    static TypeSpec write(Schedule schedule) {
        Source source = schedule.source();
        Map<String, String> pools = Names.ofPools(schedule.pools());
        MethodSpec.Builder constructor = Code.routingConstructor(source, pools)
                .addStatement("this.jobs = new $T(this.target)", RuntimeTypes.JOBS);
        Dispatchers dispatchers = new Dispatchers(Names.inside(schedule));
        RouteWriter routes = new RouteWriter(source, pools);
        for (Schedule.Job job : schedule.jobs()) {
            CodeBlock end = dispatchers.add(job, constructor);
            constructor.addStatement("jobs.add($L)", routes.write(job, end));
        }
        return Code.wrapperClass(schedule)
                .addJavadoc("Runs the scheduled methods of {@link $T}.\n", source.name())
                .addAnnotations(schedule.scopes())
                .addSuperinterface(AutoCloseable.class)
                .addTypes(dispatchers.write())
                .addField(source.type(), "target", Modifier.PRIVATE, Modifier.FINAL)
                .addField(RuntimeTypes.JOBS, "jobs", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(constructor.build())
                .addMethod(Code.factory(schedule, schedule.pools()))
                .addMethod(MethodSpec.methodBuilder("start")
                        .addJavadoc("Begins the jobs, once however often it is called.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .addStatement("jobs.start()")
                        .build())
                .addMethod(MethodSpec.methodBuilder("close")
                        .addJavadoc("Stops the jobs.\n")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .addStatement("jobs.close()")
                        .build())
                .build();
    }
}
