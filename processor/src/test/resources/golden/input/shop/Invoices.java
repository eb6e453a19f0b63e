package shop;

import static dev.bobbin.Policy.CALLER_RUNS;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;

public class Invoices {
    public record Pdf(byte[] bytes) {}

    @Async(pool = "io", policy = CALLER_RUNS)
    public Pdf render(long id) throws IOException {
        return new Pdf(new byte[0]);
    }

    @Async
    public void archive(@OrderedBy String customer, Pdf pdf) {}

    @Async(pool = "db-read", timeout = "250ms", priority = 5)
    public CompletionStage<List<String>> search(String text) {
        throw new UnsupportedOperationException();
    }

    @Async(pool = "cpu")
    public double discount(double amount) {
        return amount * 0.9;
    }

    @Async(pool = "cpu")
    Future<Integer> count() {
        throw new UnsupportedOperationException();
    }
}
