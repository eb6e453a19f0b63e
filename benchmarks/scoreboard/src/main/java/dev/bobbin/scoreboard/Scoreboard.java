package dev.bobbin.scoreboard;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import dev.bobbin.scoreboard.board.Board;
import dev.bobbin.scoreboard.board.Figure;
import dev.bobbin.scoreboard.board.Forks;
import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.report.Pages;
import dev.bobbin.scoreboard.report.Results;
import dev.bobbin.scoreboard.report.Standing;
import dev.bobbin.scoreboard.report.Table;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the chosen rows on this JDK, keeps their figures, and writes the pages from all that are kept. */
@Command(
        name = "java @benchmarks/scoreboard/target/run",
        description =
                "Measures Bobbin against its peers on this JDK and writes docs/performance.md and docs/scoreboard.md.",
        sortOptions = false,
        usageHelpAutoWidth = true)
public final class Scoreboard implements Callable<Integer> {
    private static final int JDK = Runtime.version().feature();
    private static final String CLASS_PATH = "java.class.path";
    private static final Path MODULE = Path.of(System.getProperty("scoreboard.module", "benchmarks/scoreboard"));

    @Option(
            names = {"-r", "--row"},
            split = ",",
            paramLabel = "ROW",
            description = "An id, the start of one (flood), or a section (guards). Default: all.")
    List<String> rowNames = new ArrayList<>();

    @Option(
            names = {"-c", "--competitor"},
            split = ",",
            paramLabel = "NAME",
            description = "A name (jdk:array) or a family (bobbin, jdk). Default: all but the outsiders.")
    List<String> competitorNames = new ArrayList<>();

    @Option(
            names = {"-o", "--outsiders"},
            description = "Also run the peers that are usually far behind.")
    boolean outsiders;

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
    int measureMillis = 500;

    @Option(names = "--runtime", paramLabel = "DIR", description = "Classes to put first on the forks' class path.")
    List<Path> runtimes = new ArrayList<>();

    @Option(
            names = {"-J", "--jvm-arg"},
            paramLabel = "ARG",
            description = "An argument for the forks, as -J-Xlog:gc.")
    List<String> jvmArguments = new ArrayList<>();

    @Option(names = "--profiler", paramLabel = "NAME", description = "A JMH profiler, such as stack or jfr:dir=DIR.")
    List<String> profilers = new ArrayList<>();

    @Option(
            names = {"-p", "--print-only"},
            description = "Leave the published figures and pages alone; keep these in target/figures.")
    boolean printOnly;

    @Option(names = "--report-only", description = "Run nothing; use the figures that are kept.")
    boolean reportOnly;

    @Option(names = "--cpu", paramLabel = "TEXT", description = "The processor's model, for the page.")
    String cpu = "";

    @Option(
            names = {"-v", "--verbose"},
            description = "Show JMH's own output.")
    boolean verbose;

    @Option(
            names = {"-l", "--list"},
            description = "List the rows and their competitors, with the outsiders in brackets.")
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
            rows.forEach(Scoreboard::list);
            return 0;
        }
        boolean publish = !printOnly && !isExperiment();
        Path figures = MODULE.resolve(publish ? "figures" : "target/figures");
        Results results = Results.open(figures, JDK);
        if (!reportOnly) {
            measure(rows, results);
        }
        System.out.println();
        System.out.print(Table.withIds(rows.stream()
                .flatMap(row -> threads(row).stream().map(threads -> Standing.of(row, threads, results)))
                .toList()));
        if (publish) {
            Pages.write(MODULE.resolve("../../docs"), Board.rows(), Results.all(figures));
        }
        if (failures > 0) {
            System.err.println(failures + " of the figures could not be measured; the causes are above.");
        }
        return failures == 0 ? 0 : CommandLine.ExitCode.SOFTWARE;
    }

    /** Such figures are shown beside the kept ones, and then forgotten. */
    private boolean isExperiment() {
        return !runtimes.isEmpty() || !jvmArguments.isEmpty() || !profilers.isEmpty();
    }

    private static void list(Row row) {
        String competitors = row.competitors(JDK).stream()
                .map(name -> row.outsiders().contains(name) ? "[" + name + "]" : name)
                .collect(joining(" "));
        String section = row.section().name().toLowerCase(Locale.ROOT);
        System.out.printf("%-13s %-28s %-8s %s%n", section, row.id(), row.threads(), competitors);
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
        for (Path runtime : runtimes) {
            if (!Files.isDirectory(runtime.resolve("dev/bobbin"))) {
                mistakes.add(runtime + " has no dev/bobbin. Give --runtime a folder such as runtime/target/classes.");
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
        // JMH gives its forks the class path that this property holds.
        System.setProperty(
                CLASS_PATH,
                Stream.concat(runtimes.stream().map(Path::toString), Stream.of(System.getProperty(CLASS_PATH)))
                        .collect(joining(File.pathSeparator)));
        Forks runner = new Forks(
                new Forks.Settings(MODULE, forks, warmUpMillis, measureMillis, jvmArguments, profilers, verbose));
        results.machine(machine());
        for (Row row : rows) {
            for (int threads : threads(row)) {
                if (competitorNames.isEmpty()) {
                    results.clear(row, threads);
                }
                for (String competitor : competitors(row, threads)) {
                    measure(runner, row, threads, competitor, results);
                }
                if (!isExperiment()) {
                    results.save();
                }
            }
        }
    }

    private void measure(Forks runner, Row row, int threads, String competitor, Results results) {
        System.out.printf("%-28s %2d %-24s ", row.id(), threads, competitor);
        try {
            Forks.Spread spread = runner.measure(row, competitor, threads);
            results.put(row, threads, competitor, spread.median());
            Figure figure = row.figure();
            System.out.printf(
                    "%-11s (%s to %s)%s%n",
                    figure.format(spread.median()),
                    figure.format(spread.least()),
                    figure.format(spread.most()),
                    spread.cold() ? " still compiling: raise --warm-up" : "");
        } catch (RunnerException e) {
            // An older figure must not pass for this run's.
            results.remove(row, threads, competitor);
            failures++;
            System.out.println("failed: " + e.getMessage());
        }
    }

    private List<Integer> threads(Row row) {
        return threadCounts.isEmpty() || row.threads().contains(Row.UNSIZED) ? row.threads() : threadCounts;
    }

    private List<String> competitors(Row row, int threads) {
        return row.competitors(JDK).stream()
                .filter(known -> competitorNames.isEmpty()
                        ? outsiders || !row.isOutsider(known, threads)
                        : competitorNames.stream().anyMatch(name -> answersTo(known, name)))
                .toList();
    }

    private static boolean answersTo(String competitor, String name) {
        return competitor.equalsIgnoreCase(name.strip())
                || Competitor.family(competitor).equalsIgnoreCase(name.strip());
    }

    private String machine() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "%d %s processors%s, %d GiB, %s; %s %s; --forks %d --warm-up %d --measure %d."
                .formatted(
                        system.getAvailableProcessors(),
                        system.getArch(),
                        cpu.isEmpty() ? "" : " (" + cpu + ")",
                        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                        system.getName(),
                        System.getProperty("java.vm.name"),
                        Runtime.version(),
                        forks,
                        warmUpMillis,
                        measureMillis);
    }
}
