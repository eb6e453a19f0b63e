package dev.bobbin.scoreboard.service;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.bobbin.Async;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Wave;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * 64 quotes at a time. Each combines a price and a discount, and has a fallback. One discount in 20 fails, with a new
 * exception and its stack trace.
 */
@State(Scope.Benchmark)
public class Quotes {
    private static final int FALLBACK = -1;

    private final Wave wave = new Wave(64, n -> fails(n) ? FALLBACK : Work.answer(n) + Work.answer(n + 1));
    private Caller price;
    private Caller discount;

    @Setup
    public void start(Stage stage) {
        Shop shop = new Shop();
        Optional<Bobbin> bobbin = stage.competitor.bobbin();
        if (bobbin.isPresent()) {
            Quotes_ShopAsync facade = Quotes_ShopAsync.create(shop, bobbin.get());
            price = facade::price;
            discount = facade::discount;
        } else {
            Executor pool = stage.competitor.executor();
            price = n -> supplyAsync(() -> shop.price(n), pool);
            discount = n -> supplyAsync(() -> shop.discount(n), pool);
        }
    }

    @Benchmark
    public void run(Tasks done) {
        wave.run(
                n -> price.call(n).thenCombine(discount.call(n), Integer::sum).exceptionally(failure -> FALLBACK),
                done);
    }

    private static boolean fails(int n) {
        return n % 20 == 0;
    }

    static class Shop {
        @Async
        int price(int n) {
            return Work.answer(n);
        }

        @Async
        int discount(int n) {
            if (fails(n)) {
                throw new IllegalStateException("No discount for article " + n);
            }
            return Work.answer(n + 1);
        }
    }
}
