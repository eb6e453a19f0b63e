package resilience;

import dev.bobbin.*;

public class Inherited {
    public interface Api {
        @Async @Retry(attempts = 7) @Limit(concurrent = 4) void send(@LimitedBy String customer);
    }

    @AsyncProxy
    public static class Keeps implements Api {
        @Override public void send(String customer) {}
    }

    public static class Replaces implements Api {
        @Retry(attempts = 2) @Override public void send(String customer) {}
    }

    @Retry(attempts = 9)
    @Limit(concurrent = 1)
    public static class OnType {
        @Async void covered() {}
        @Async void covered(int[] numbers, java.util.List<String> words) {}
        @Async @Retry(delay = "1s") void own() {}
        @Scheduled(fixedRate = "1s") void job() {}
        @Async @Scheduled(fixedRate = "1s") void both() {}
        public void plain() {}
    }

    public static class Adds extends OnType {
        @Async void added() {}
    }

    public static class Shared {
        @Async @Limit(name = "mail", rate = "60/m") void one() {}
        @Scheduled(cron = "@daily") @Limit(name = " mail ", rate = "1/s", burst = 1) void other() {}
    }
}
