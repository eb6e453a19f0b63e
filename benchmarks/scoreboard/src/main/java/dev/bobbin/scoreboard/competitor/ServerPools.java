package dev.bobbin.scoreboard.competitor;

import java.util.function.Consumer;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/** The pools of WildFly and Quarkus, and of Jetty. Both keep their unbounded queues, which spares them a count. */
final class ServerPools {
    private ServerPools() {}

    static Competitor jboss(int threads, Consumer<Throwable> onFailure) {
        return Competitor.of(new EnhancedQueueExecutor.Builder()
                .setCorePoolSize(threads)
                .setMaximumPoolSize(threads)
                .setQueueLimited(false)
                .setRegisterMBean(false)
                .setExceptionHandler((thread, failure) -> onFailure.accept(failure))
                .build());
    }

    static Competitor jetty(int threads, Consumer<Throwable> onFailure) throws Exception {
        QueuedThreadPool pool = new QueuedThreadPool(threads, threads) {
            @Override
            protected void onJobFailure(Throwable failure) {
                onFailure.accept(failure);
            }
        };
        // Reserved threads serve only tryExecute, and would be missing from the pool.
        pool.setReservedThreads(0);
        pool.start();
        return new Competitor(pool, Caller.on(pool), pool::stop);
    }
}
