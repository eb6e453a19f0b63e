package dev.bobbin.durable;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A PostgreSQL server for one test class, on loopback, from the installed binaries. */
final class Postgres implements BeforeAllCallback, AfterAllCallback {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Thread cleanUp = new Thread(this::remove);
    private Path binaries;
    private Path folder;
    private int port;
    private int databases;

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        binaries = binaries();
        folder = Files.createTempDirectory("bobbin-postgres");
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync");
        Files.writeString(
                folder.resolve("data/postgresql.auto.conf"),
                "port = " + port + "\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n");
        Runtime.getRuntime().addShutdownHook(cleanUp);
        start();
    }

    private static Path binaries() {
        File[] debian = new File("/usr/lib/postgresql").listFiles();
        return Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of),
                        Stream.of(debian == null ? new File[0] : debian)
                                .map(version -> version.toPath().resolve("bin")))
                .filter(candidate -> Files.isExecutable(candidate.resolve("pg_ctl")))
                .findFirst()
                .orElseThrow(() ->
                        new AssertionError("The slow tests need PostgreSQL. Install it, or put pg_ctl on the PATH."));
    }

    TestDatabase newDatabase() {
        String name = "test" + ++databases;
        new TestDatabase(url("postgres")).execute("create schema " + name);
        return new TestDatabase(url("postgres") + "&currentSchema=" + name);
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=test";
    }

    void start() {
        run("pg_ctl", "start", "--wait", "--timeout=90", "--log=" + folder.resolve("log"));
    }

    /** Stops it as a power cut would, so that it has to recover. */
    void crash() {
        run("pg_ctl", "stop", "--wait", "--mode=immediate");
    }

    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.add(binaries.resolve(program).toString());
        command.add("--pgdata=" + folder.resolve("data"));
        command.addAll(List.of(arguments));
        Child.run(new ProcessBuilder(command).directory(folder.toFile()));
    }

    private void remove() {
        if (Files.exists(folder.resolve("data/postmaster.pid"))) {
            crash();
        }
        Child.run(new ProcessBuilder("rm", "-rf", folder.toString()));
    }

    @Override
    public void afterAll(ExtensionContext context) {
        // JUnit calls this after a failed start too, which may have left no server to remove.
        if (Runtime.getRuntime().removeShutdownHook(cleanUp)) {
            remove();
        }
    }
}
