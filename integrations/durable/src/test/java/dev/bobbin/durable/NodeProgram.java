package dev.bobbin.durable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.Scheduled;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A node for {@link Child}. It takes the database's address, and then commands, as arguments and on its input. */
final class NodeProgram {
    static final String WORK = "work";
    private static final CountDownLatch RELEASED = new CountDownLatch(1);

    private final DurableCalls durable;
    private final Bobbin bobbin;
    private final NodeProgram_ServiceAsync service;

    static class Service {
        @Async(pool = WORK)
        @Durable(name = WORK)
        void work(String id) {
            say("ran " + id);
            LockSupport.parkNanos(1_000_000);
        }

        @Async(pool = WORK)
        @Durable(name = "quick")
        void quick(int number) {
            if (number % 10_000 == 0) {
                say("passed " + number);
            }
        }

        @Async(pool = WORK)
        @Durable
        void hold(String id) throws InterruptedException {
            say("holding " + id);
            RELEASED.await();
            throw new IllegalStateException("Too late.");
        }

        @Async(pool = WORK)
        @Durable
        void halt() {
            say("halting now");
            Runtime.getRuntime().halt(1);
        }

        @Scheduled(cron = "* * * * * *", pool = WORK)
        @Durable
        void tick() {
            say("tick " + Instant.now().getEpochSecond());
        }
    }

    static class OldRelease {
        @Async
        @Durable(name = "invoice")
        void invoice(String customer) {
            say("invoiced " + customer);
        }
    }

    static class NewRelease {
        @Async
        @Durable(name = "invoice")
        void invoice(long customerId) {
            say("invoiced " + customerId);
        }

        @Async
        @Durable
        void remind(long customerId) {
            say("reminded " + customerId);
        }
    }

    private NodeProgram(String url, int failoverSeconds) {
        durable = new TestDatabase(url)
                .builder()
                .failoverAfter(Duration.ofSeconds(failoverSeconds))
                .build();
        bobbin = Bobbin.builder()
                .pool(PoolSpec.fixed(WORK, 4))
                .failureHandler(failure -> say("failed " + failure.task()))
                .customize(durable)
                .build();
        service = NodeProgram_ServiceAsync.create(new Service(), bobbin);
    }

    public static void main(String[] args) throws IOException {
        NodeProgram node = new NodeProgram(args[0], Integer.parseInt(args[1]));
        Stream.of(args).skip(2).forEach(node::obey);
        say("ready now");
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(node::obey);
        // The test has gone.
        Runtime.getRuntime().halt(0);
    }

    private void obey(String line) {
        String[] words = line.split(" ", -1);
        switch (words[0]) {
            case "start" -> durable.start();
            case "flood" ->
                IntStream.range(0, 3).forEach(i -> new Thread(() -> flood(words[1] + "-" + i + "-")).start());
            case "fill" -> fill();
            case "hold" -> service.hold(words[1]);
            case "release" -> RELEASED.countDown();
            case "job" ->
                NodeProgram_ServiceSchedule.create(new Service(), bobbin).start();
            case "old" -> NodeProgram_OldReleaseAsync.create(new OldRelease(), bobbin);
            case "new" -> NodeProgram_NewReleaseAsync.create(new NewRelease(), bobbin);
            case "backlog" -> say("backlog " + durable.backlog().size());
            case "close" -> {
                bobbin.close();
                say("closed now");
            }
            default -> throw new AssertionError(line);
        }
    }

    private void flood(String prefix) {
        for (int i = 0; ; i++) {
            send(prefix + i);
            LockSupport.parkNanos(3_000_000);
        }
    }

    private void fill() {
        for (int i = 0; send(i + "x".repeat(50_000)); i++) {}
    }

    private boolean send(String id) {
        try {
            service.work(id);
            say("sent " + id);
            return true;
        } catch (DurableCallException e) {
            say("threw " + e.getMessage());
            return false;
        }
    }

    /** In one write, so that a kill never leaves half a line. */
    private static void say(String line) {
        System.out.writeBytes((line + "\n").getBytes(UTF_8));
    }
}
