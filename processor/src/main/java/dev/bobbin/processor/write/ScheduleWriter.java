package dev.bobbin.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.Mark;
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
        MethodSpec.Builder constructor =
                Code.constructor(source, pools).addStatement("$T service = $L", source.type(), Code.realTarget(source));
        schedule.jobs().forEach(job -> constructor.addCode(job(source, job, pools)));
        return Code.generatedClass(schedule, schedule.name())
                .addJavadoc("Runs the scheduled methods of {@link $T}.\n", source.name())
                .addAnnotations(schedule.scopes())
                .addTypeVariables(source.variables())
                .addSuperinterface(AutoCloseable.class)
                .addField(FieldSpec.builder(RuntimeTypes.JOBS, "jobs", Modifier.PRIVATE, Modifier.FINAL)
                        .initializer("new $T()", RuntimeTypes.JOBS)
                        .build())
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

    private static CodeBlock job(Source source, Schedule.Job job, Map<String, String> pools) {
        Mark mark = job.mark();
        String trigger = job.triggers().get(0);
        String method = job.signature().name();
        CodeBlock when = trigger.equals("cron")
                ? CodeBlock.of("$S, $S", mark.text("cron"), mark.text("zone"))
                : Code.duration(mark.text(trigger));
        CodeBlock.Builder code = CodeBlock.builder()
                .add(
                        "jobs.$L($L, $S,$W$L,$W$L,$W() -> ",
                        trigger,
                        pools.get(mark.pool()),
                        Code.task(source, job.signature()),
                        Code.duration(mark.text("initialDelay")),
                        when);
        return (job.returnsValue()
                        ? code.add("service.$L());\n", method)
                        : code.add("{\n$>service.$L();\nreturn null;\n$<});\n", method))
                .build();
    }
}
