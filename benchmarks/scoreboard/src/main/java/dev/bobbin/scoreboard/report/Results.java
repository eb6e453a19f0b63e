package dev.bobbin.scoreboard.report;

import dev.bobbin.scoreboard.board.Row;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Properties;

/** The latest figure for each row, thread count and competitor on one JDK, kept in a properties file. */
public final class Results {
    private static final String MACHINE = "machine";

    private final Path file;
    private final int jdk;
    private final Properties figures = new Properties();

    private Results(Path file, int jdk) {
        this.file = file;
        this.jdk = jdk;
    }

    /** Reads what a folder holds for a feature release of the JDK, which may be nothing yet. */
    public static Results open(Path folder, int jdk) throws IOException {
        Results results = new Results(Files.createDirectories(folder).resolve("jdk-" + jdk + ".properties"), jdk);
        if (Files.exists(results.file)) {
            try (Reader in = Files.newBufferedReader(results.file)) {
                results.figures.load(in);
            }
        }
        return results;
    }

    /** Reads the results of every JDK in a folder, oldest first. */
    public static List<Results> all(Path folder) throws IOException {
        List<Results> all = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "jdk-[0-9][0-9].properties")) {
            for (Path file : files) {
                all.add(open(
                        folder, Integer.parseInt(file.getFileName().toString().replaceAll("\\D", ""))));
            }
        }
        all.sort(Comparator.comparingInt(Results::jdk));
        return all;
    }

    public int jdk() {
        return jdk;
    }

    public String machine() {
        return figures.getProperty(MACHINE, "");
    }

    public void machine(String description) {
        figures.setProperty(MACHINE, description);
    }

    public OptionalDouble get(Row row, int threads, String competitor) {
        String figure = figures.getProperty(key(row, threads, competitor));
        return figure == null ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(figure));
    }

    public void put(Row row, int threads, String competitor, double figure) {
        figures.setProperty(key(row, threads, competitor), String.valueOf(figure));
    }

    public void remove(Row row, int threads, String competitor) {
        figures.remove(key(row, threads, competitor));
    }

    /** Drops every competitor's figure, so that none of an earlier run stands beside those of the next. */
    public void clear(Row row, int threads) {
        figures.keySet().removeIf(key -> key.toString().startsWith(key(row, threads, "")));
    }

    /** Writes sorted lines without a date, so that the file's history shows what changed. */
    public void save() throws IOException {
        StringWriter text = new StringWriter();
        figures.store(text, null);
        Files.write(
                file,
                text.toString()
                        .lines()
                        .filter(line -> !line.startsWith("#"))
                        .sorted()
                        .toList());
    }

    private static String key(Row row, int threads, String competitor) {
        return row.id() + "/" + threads + "/" + competitor;
    }
}
