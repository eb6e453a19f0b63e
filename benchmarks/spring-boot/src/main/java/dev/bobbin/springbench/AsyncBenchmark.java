package dev.bobbin.springbench;

import dev.bobbin.spring.BobbinAutoConfiguration;
import dev.bobbin.spring.EnableAnnotationsAutoConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The time for a call of an almost empty method, from one caller. Each contender has a JVM of its own. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class AsyncBenchmark {
    private static final int FAN_OUT = 256;

    @Param({"boot", "bobbin"})
    public String executor;

    @Param({"platform", "virtual"})
    public String threads;

    private final List<CompletableFuture<Integer>> calls = new ArrayList<>(FAN_OUT);
    private ConfigurableApplicationContext context;
    private Application.Doubler doubler;

    public static void main(String[] arguments) throws RunnerException {
        ChainedOptionsBuilder options =
                new OptionsBuilder().include(AsyncBenchmark.class.getName()).shouldFailOnError(true);
        new Runner((Runtime.version().feature() < 21 ? options.param("threads", "platform") : options).build()).run();
    }

    @Setup
    public void start() {
        boolean bobbin = executor.equals("bobbin");
        boolean virtual = threads.equals("virtual");
        String starter =
                BobbinAutoConfiguration.class.getName() + "," + EnableAnnotationsAutoConfiguration.class.getName();
        context = SpringApplication.run(
                Application.class,
                "--spring.main.banner-mode=off",
                "--logging.level.root=warn",
                "--spring.threads.virtual.enabled=" + virtual,
                "--spring.autoconfigure.exclude=" + (bobbin ? "" : starter));
        doubler = context.getBean(Application.Doubler.class);

        Thread worker = doubler.thread().join();
        if (!worker.getName().startsWith(bobbin ? "bobbin-io-" : "task-")
                || worker.toString().startsWith("Virtual") != virtual) {
            throw new IllegalStateException(executor + " on " + threads + " threads ran a call on " + worker + ".");
        }
    }

    @TearDown
    public void stop() {
        context.close();
    }

    @Benchmark
    public int roundTrip() {
        return doubler.twice(21).join();
    }

    @Benchmark
    @OperationsPerInvocation(FAN_OUT)
    public int fanOut() {
        calls.clear();
        for (int i = 0; i < FAN_OUT; i++) {
            calls.add(doubler.twice(i));
        }
        int sum = 0;
        for (CompletableFuture<Integer> call : calls) {
            sum += call.join();
        }
        return sum;
    }
}
