package app;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import dev.bobbin.OrderedBy;
import dev.bobbin.Pool;
import dev.bobbin.Scheduled;
import dev.bobbin.runtime.Bobbin;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;

public final class Main {
    interface Greeter {
        Future<String> greet(String name);
    }

    @AsyncProxy
    @Pool(name = "greetings", maxThreads = 1)
    static class Service implements Greeter {
        final CountDownLatch ticked = new CountDownLatch(1);

        @Async(pool = "greetings")
        @Override
        public Future<String> greet(@OrderedBy String name) {
            return CompletableFuture.completedFuture(
                    name + " on " + Thread.currentThread().getName());
        }

        @Scheduled(fixedRate = "1h")
        void tick() {
            ticked.countDown();
        }
    }

    public static void main(String[] args) throws Exception {
        Service service = new Service();
        try (Bobbin bobbin =
                        Bobbin.builder().customize(new Main_ServiceCustomizer()).build();
                Main_ServiceSchedule schedule = Main_ServiceSchedule.create(service, bobbin)) {
            schedule.start();
            service.ticked.await();
            String greeting =
                    Main_ServiceProxy.create(service, bobbin).greet("hello").get();
            if (!greeting.startsWith("hello on bobbin-greetings-")) {
                throw new AssertionError(greeting);
            }
        }
    }
}
