package dev.bobbin.scoreboard.competitor;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import java.util.concurrent.CompletableFuture;

/** A service written as for Spring, behind Bobbin's generated proxy. */
@AsyncProxy
class ProxiedService implements Caller {
    @Async
    @Override
    public CompletableFuture<Integer> call(int n) {
        return completedFuture(Work.answer(n));
    }
}
