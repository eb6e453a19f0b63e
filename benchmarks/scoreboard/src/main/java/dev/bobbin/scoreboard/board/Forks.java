package dev.bobbin.scoreboard.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bobbin.scoreboard.competitor.Competitor;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.CompilerProfiler;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs a workload for one competitor in JVMs of its own, once however many rows take a figure from it. */
public final class Forks {
    private static final int WARM_UP_ITERATIONS = 2;
    private static final int ITERATIONS = 5;
    private static final Set<String> UNSIZED = Set.of("virtual", "netty");

    /** These put far more code in a call's way, and the JIT needs longer for it. */
    private static final Set<String> FRAMEWORKS = Set.of("spring", "micronaut");

    private static final List<String> JVM_ARGUMENTS = List.of(
            // A heap that is mapped beforehand keeps page faults out of short iterations.
            "-XX:+AlwaysPreTouch",
            // jboss-threads asks for this from JDK 24 on.
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-Dslf4j.internal.verbosity=WARN",
            "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider");

    private final Settings settings;
    private final Map<Run, List<IterationResult>> done = new HashMap<>();

    /**
     * How to run.
     *
     * @param module the folder of the board's own module
     * @param warmUpMillis the usual warm-up of a fork
     * @param measureMillis the time that a fork measures, over all its iterations
     * @param profilers JMH profilers as on its command line; with any, JMH's own output is shown
     */
    public record Settings(
            Path module,
            int forks,
            int warmUpMillis,
            int measureMillis,
            List<String> jvmArguments,
            List<String> profilers,
            boolean verbose) {}

    /**
     * The median is the figure, and the rest shows how far to trust it.
     *
     * @param cold whether the JIT was still busy in most iterations
     */
    public record Spread(double least, double median, double most, boolean cold) {}

    private record Run(Workload workload, String competitor, int threads) {}

    public Forks(Settings settings) {
        this.settings = settings;
    }

    /**
     * A row's figure over all iterations of all forks.
     *
     * @throws RunnerException if the benchmark fails, with what it printed
     */
    public Spread measure(Row row, String competitor, int threads) throws RunnerException {
        Run run = new Run(row.workload(), competitor, UNSIZED.contains(competitor) ? Row.UNSIZED : threads);
        List<IterationResult> iterations = done.get(run);
        if (iterations == null) {
            iterations = fork(run);
            done.put(run, iterations);
        }
        double[] figures = iterations.stream()
                .mapToDouble(iteration -> read(row.figure(), iteration))
                .sorted()
                .toArray();
        double median = (figures[(figures.length - 1) / 2] + figures[figures.length / 2]) / 2;
        boolean cold = row.workload().warmUp() > 0
                && iterations.stream().filter(Forks::isCold).count() > iterations.size() / 2;
        return new Spread(figures[0], median, figures[figures.length - 1], cold);
    }

    private List<IterationResult> fork(Run run) throws RunnerException {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        boolean shown = settings.verbose() || !settings.profilers().isEmpty();
        PrintStream out = shown ? System.out : new PrintStream(log, true, UTF_8);
        try {
            return new Runner(options(run).build(), OutputFormatFactory.createFormatInstance(out, VerboseMode.NORMAL))
                    .runSingle().getBenchmarkResults().stream()
                            .flatMap(fork -> fork.getIterationResults().stream())
                            .toList();
        } catch (RunnerException e) {
            throw new RunnerException(e.getMessage() + "\n" + log.toString(UTF_8), e);
        }
    }

    private ChainedOptionsBuilder options(Run run) {
        Workload workload = run.workload();
        List<String> jvmArguments = new ArrayList<>(JVM_ARGUMENTS);
        jvmArguments.add("-Xms" + workload.heapMegabytes() + "m");
        jvmArguments.add("-Xmx" + workload.heapMegabytes() + "m");
        jvmArguments.add("-Dscoreboard.module=" + settings.module());
        if (Runtime.version().feature() >= 24) {
            // JMH itself uses Unsafe, and every fork would print four lines about it.
            jvmArguments.add("--sun-misc-unsafe-memory-access=allow");
        }
        jvmArguments.addAll(settings.jvmArguments());
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(workload.benchmark().getName() + "." + workload.method()) + "$")
                .param("competitor", run.competitor())
                .param("threads", String.valueOf(run.threads()))
                .forks(settings.forks())
                .jvmArgs(jvmArguments.toArray(String[]::new))
                .shouldFailOnError(true)
                .addProfiler(GCProfiler.class)
                .addProfiler(CompilerProfiler.class);
        workload.parameters().forEach(options::param);
        for (String profiler : settings.profilers()) {
            String[] parts = profiler.split(":", 2);
            options.addProfiler(parts[0], parts.length == 2 ? parts[1] : "");
        }
        if (workload.warmUp() == 0) {
            return options.mode(Mode.SingleShotTime).warmupIterations(0).measurementIterations(1);
        }
        double warmUp = settings.warmUpMillis()
                * workload.warmUp()
                * (FRAMEWORKS.contains(Competitor.family(run.competitor())) ? 1.5 : 1);
        return options.mode(Mode.Throughput)
                .timeUnit(TimeUnit.SECONDS)
                .warmupIterations(WARM_UP_ITERATIONS)
                .warmupTime(TimeValue.milliseconds(Math.round(warmUp / WARM_UP_ITERATIONS)))
                .measurementIterations(ITERATIONS)
                .measurementTime(
                        TimeValue.milliseconds(Math.round(settings.measureMillis() * workload.measure() / ITERATIONS)));
    }

    private static boolean isCold(IterationResult iteration) {
        long millis = iteration.getParams().getTime().convertTo(TimeUnit.MILLISECONDS);
        return score(iteration, "compiler.time.profiled") > millis / 4.0;
    }

    private static double read(Figure figure, IterationResult iteration) {
        return switch (figure) {
            case TIME -> 1e9 / score(iteration, "tasks");
            // JMH gives bytes per invocation, and an invocation is many tasks.
            case BYTES ->
                score(iteration, "gc.alloc.rate.norm")
                        * iteration.getPrimaryResult().getScore()
                        / score(iteration, "tasks");
            case FIRST_READING, COUNT -> score(iteration, "first") / score(iteration, "readings");
            case SECOND_READING, HELD_BYTES -> score(iteration, "second") / score(iteration, "readings");
        };
    }

    private static double score(IterationResult iteration, String label) {
        return Objects.requireNonNull(iteration.getSecondaryResults().get(label), label)
                .getScore();
    }
}
