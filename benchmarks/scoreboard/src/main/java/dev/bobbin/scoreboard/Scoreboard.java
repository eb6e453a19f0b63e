package dev.bobbin.scoreboard;

import com.sun.management.OperatingSystemMXBean;
import dev.bobbin.scoreboard.board.Board;
import dev.bobbin.scoreboard.board.Forks;
import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.report.Page;
import dev.bobbin.scoreboard.report.Results;
import dev.bobbin.scoreboard.report.Standing;
import dev.bobbin.scoreboard.report.Table;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the chosen rows on this JDK, keeps their figures, and writes the performance page from all that are kept. */
@Command(
        name = "java @benchmarks/scoreboard/target/run",
        description = "Measures Bobbin against its peers on this JDK and writes docs/performance.md.",
        sortOptions = false,
        usageHelpAutoWidth = true)
public final class Scoreboard implements Callable<Integer> {
    private static final int JDK = Runtime.version().feature();
    private static final Path MODULE = Path.of(System.getProperty("scoreboard.module", "benchmarks/scoreboard"));

    @Option(
            names = {"-r", "--row"},
            split = ",",
            paramLabel = "ROW",
            description = "An id, the start of one (flood), or board, guards or features. Default: all.")
    List<String> rowNames = new ArrayList<>();

    @Option(
            names = {"-c", "--competitor"},
            split = ",",
            paramLabel = "NAME",
            description = "A name (jdk:array) or a family (bobbin, jdk). Default: all.")
    List<String> competitorNames = new ArrayList<>();

    @Option(
            names = {"-t", "--threads"},
            split = ",",
            paramLabel = "N",
            description = "Pool sizes. Default: each row's own.")
    List<Integer> threadCounts = new ArrayList<>();

    @Option(
            names = {"-f", "--forks"},
            description = "JVMs for each figure. Default: ${DEFAULT-VALUE}.")
    int forks = 1;

    @Option(names = "--warm-up", paramLabel = "MS", description = "Warm-up of a fork. Default: ${DEFAULT-VALUE}.")
    int warmUpMillis = 1_000;

    @Option(
            names = "--measure",
            paramLabel = "MS",
            description = "Measuring time of a fork. Default: ${DEFAULT-VALUE}.")
    int measureMillis = 600;

    @Option(names = "--jvm-arg", paramLabel = "ARG", description = "An argument for the forks, as --jvm-arg=-Xlog:gc.")
    List<String> jvmArguments = new ArrayList<>();

    @Option(names = "--profiler", paramLabel = "NAME", description = "A JMH profiler, such as stack or jfr:dir=DIR.")
    List<String> profilers = new ArrayList<>();

    @Option(
            names = {"-p", "--print-only"},
            description = "Keep the figures, but leave the page alone.")
    boolean printOnly;

    @Option(names = "--report-only", description = "Run nothing; use the figures that are kept.")
    boolean reportOnly;

    @Option(names = "--data", paramLabel = "DIR", description = "Where figures are kept. Default: target/results.")
    Path data = MODULE.resolve("target/results");

    @Option(names = "--page", paramLabel = "FILE", description = "The page to write. Default: docs/performance.md.")
    Path page = MODULE.resolve("../../docs/performance.md").normalize();

    @Option(names = "--cpu", paramLabel = "TEXT", description = "The processor's model, for the page.")
    String cpu = "";

    @Option(
            names = {"-v", "--verbose"},
            description = "Show JMH's own output.")
    boolean verbose;

    @Option(
            names = {"-l", "--list"},
            description = "List the rows and their competitors.")
    boolean list;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private int failures;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Scoreboard()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<Row> rows = Board.rows().stream()
                .filter(row -> !row.competitors(JDK).isEmpty())
                .filter(row -> rowNames.isEmpty() || rowNames.stream().anyMatch(row::answersTo))
                .toList();
        List<String> mistakes = mistakes(rows);
        if (!mistakes.isEmpty()) {
            mistakes.forEach(System.err::println);
            return CommandLine.ExitCode.USAGE;
        }
        if (list) {
            rows.forEach(row -> System.out.printf("%-30s %s%n", row.id(), String.join(" ", row.competitors(JDK))));
            return 0;
        }
        Results results = Results.open(data, JDK);
        if (!reportOnly) {
            measure(rows, results);
        }
        System.out.println();
        System.out.print(Table.of(rows.stream()
                .flatMap(row -> threads(row).stream().map(threads -> Standing.of(row, threads, results)))
                .toList()));
        if (!printOnly) {
            for (Results kept : Results.all(data)) {
                Page.write(page, Board.rows(), kept);
            }
        }
        if (failures > 0) {
            System.err.println(failures + " of the figures could not be measured; the causes are above.");
        }
        return failures == 0 ? 0 : CommandLine.ExitCode.SOFTWARE;
    }

    private List<String> mistakes(List<Row> rows) {
        List<String> mistakes = new ArrayList<>();
        for (String name : rowNames) {
            if (rows.stream().noneMatch(row -> row.answersTo(name))) {
                mistakes.add("No row on this JDK is called " + name + ". --list shows the rows.");
            }
        }
        for (String name : competitorNames) {
            if (rows.stream()
                    .flatMap(row -> row.competitors(JDK).stream())
                    .noneMatch(known -> answersTo(known, name))) {
                mistakes.add("No competitor in these rows is called " + name + ". --list shows the competitors.");
            }
        }
        if (forks < 1 || threadCounts.stream().anyMatch(threads -> threads < 1)) {
            mistakes.add("--forks and --threads must be at least 1.");
        }
        if (warmUpMillis < 10 || measureMillis < 10) {
            mistakes.add("--warm-up and --measure must be at least 10 ms.");
        }
        return mistakes;
    }

    private void measure(List<Row> rows, Results results) throws IOException {
        Forks runner =
                new Forks(new Forks.Settings(forks, warmUpMillis, measureMillis, jvmArguments, profilers, verbose));
        results.machine(machine());
        for (Row row : rows) {
            for (int threads : threads(row)) {
                for (String competitor : competitors(row)) {
                    System.out.printf("%-30s %2d %-22s ", row.id(), threads, competitor);
                    try {
                        double figure = runner.measure(row, competitor, threads);
                        results.put(row, threads, competitor, figure);
                        System.out.println(row.figure().format(figure));
                    } catch (RunnerException e) {
                        // An older figure must not pass for this run's.
                        results.remove(row, threads, competitor);
                        failures++;
                        System.out.println("failed: " + e.getMessage());
                    }
                    results.save();
                }
            }
        }
    }

    private List<Integer> threads(Row row) {
        return threadCounts.isEmpty() || row.threads().contains(Row.UNSIZED) ? row.threads() : threadCounts;
    }

    private List<String> competitors(Row row) {
        return row.competitors(JDK).stream()
                .filter(known ->
                        competitorNames.isEmpty() || competitorNames.stream().anyMatch(name -> answersTo(known, name)))
                .toList();
    }

    private static boolean answersTo(String competitor, String name) {
        return competitor.equalsIgnoreCase(name.strip())
                || Competitor.family(competitor).equalsIgnoreCase(name.strip());
    }

    private String machine() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "%d %s processors%s, %d GiB, %s; %s %s."
                .formatted(
                        system.getAvailableProcessors(),
                        system.getArch(),
                        cpu.isEmpty() ? "" : " (" + cpu + ")",
                        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                        system.getName(),
                        System.getProperty("java.vm.name"),
                        Runtime.version());
    }
}
