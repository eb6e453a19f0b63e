package dev.bobbin.scoreboard.workload;

import java.io.File;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Parts of the board's class path, so that a competitor does not pay for searching the others' jars. */
final class ClassPath {
    private ClassPath() {}

    /** The class folders, and the jars whose file names hold one of the words. */
    static String of(String... words) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(File::new)
                .filter(entry -> entry.isDirectory() || Arrays.stream(words).anyMatch(entry.getName()::contains))
                .map(File::getPath)
                .collect(Collectors.joining(File.pathSeparator));
    }
}
