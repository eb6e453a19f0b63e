package dev.bobbin.consumers.shop;

import static dev.bobbin.Policy.CALLER_RUNS;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.inject.Inject;
import javax.inject.Singleton;

/** This package holds the examples of the documentation. */
@Singleton
public class Invoices {
    /** A rendered invoice. */
    public record Pdf(long id, String thread) {}

    final List<String> ledger = new CopyOnWriteArrayList<>();

    @Inject
    Invoices() {}

    @Async(pool = "io", policy = CALLER_RUNS)
    public Pdf render(long id) throws IOException {
        return new Pdf(id, Thread.currentThread().getName());
    }

    @Async(pool = "db", timeout = "1m")
    public void post(@OrderedBy String account, long cents) {
        ledger.add(account + " " + Math.negateExact(cents));
    }
}
