package dev.bobbin.console;

import static java.net.HttpURLConnection.HTTP_GATEWAY_TIMEOUT;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.pool.NamedThreadFactory;
import java.io.InterruptedIOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * The threads that call the Bobbin, the database and the log. Unlike a request's own thread they are never interrupted,
 * which could leave a change half made or close a log file. A request stops waiting for them at the time limit.
 */
final class Workers implements AutoCloseable {
    private final Duration timeLimit;
    private final ExecutorService threads = new ThreadPoolExecutor(
            0, 2 * Exchanges.MAX_OPEN, 60, SECONDS, new SynchronousQueue<>(), new NamedThreadFactory("bobbin-console"));

    Workers(Duration timeLimit) {
        this.timeLimit = timeLimit;
    }

    Future<Response> start(Supplier<Response> work) {
        try {
            return threads.submit(() -> run(work));
        } catch (RejectedExecutionException e) {
            throw new HttpError(HTTP_UNAVAILABLE, "Too many earlier requests have not ended. Try again later.");
        }
    }

    Response await(Future<Response> answer) throws InterruptedIOException {
        try {
            return answer.get(timeLimit.toNanos(), NANOSECONDS);
        } catch (TimeoutException e) {
            return Response.error(
                    HTTP_GATEWAY_TIMEOUT,
                    "There was no result within " + timeLimit.toMillis()
                            + " ms. The work goes on, and may yet succeed.");
        } catch (ExecutionException e) {
            return Response.error(HTTP_INTERNAL_ERROR, "The console failed: " + e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The request was cut off.");
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private static Response run(Supplier<Response> work) {
        try {
            return work.get();
        } catch (HttpError e) {
            return e.response();
        } catch (RuntimeException | Error e) {
            BobbinConsole.LOG.log(Level.ERROR, "The console could not answer a request.", e);
            throw e;
        }
    }
}
