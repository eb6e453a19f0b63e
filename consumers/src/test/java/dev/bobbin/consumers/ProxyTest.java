package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import dev.bobbin.pool.Failure;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.util.Comparator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProxyTest {
    interface Port {
        @Async
        Future<Thread> away();

        @Async(awaitable = true)
        void fail(IOException failure) throws IOException;

        Thread here();
    }

    @AsyncProxy
    static class Adapter implements Port, Comparator<String> {
        @Override
        public Future<Thread> away() {
            return CompletableFuture.completedFuture(Thread.currentThread());
        }

        @Override
        public void fail(IOException failure) throws IOException {
            throw failure;
        }

        @Override
        public Thread here() {
            return Thread.currentThread();
        }

        @Override
        public int compare(String one, String other) {
            return one.compareTo(other);
        }
    }

    private final BlockingQueue<Failure> failures = new LinkedBlockingQueue<>();
    private final Bobbin bobbin = Bobbin.builder().failureHandler(failures::add).build();
    private final Adapter target = new Adapter();
    private final Port proxy = ProxyTest_AdapterProxy.create(target, bobbin);

    @AfterEach
    void close() {
        bobbin.close();
    }

    @Test
    void asyncMethodsGoToThePoolAndTheRestStraightToTheTarget() throws Exception {
        assertThat(proxy.away().get().getName()).startsWith("bobbin-io-");
        assertThat(proxy.here()).isSameInstanceAs(Thread.currentThread());
        assertThat(proxy.toString()).isEqualTo(target.toString());
    }

    @Test
    void anAwaitableVoidMethodActsAsAPlainOne() throws Exception {
        IOException failure = new IOException();

        proxy.fail(failure);

        assertThat(failures.take().cause()).isSameInstanceAs(failure);
        bobbin.close();
        assertThrows(RejectedExecutionException.class, () -> proxy.fail(failure));
    }

    @Test
    void aFacadeOnAProxyDispatchesOnce() {
        ProxyTest_PortAsync.create(proxy, bobbin).away().join();

        assertThat(bobbin.pool("io").stats().submitted()).isEqualTo(1);
    }

    @Test
    void equalityThatAnInterfaceDeclaresIsTheTargets() {
        Port second = ProxyTest_AdapterProxy.create(target, bobbin);

        assertThat(proxy).isEqualTo(second);
        assertThat(proxy.hashCode()).isEqualTo(second.hashCode());
        assertThat(proxy).isNotEqualTo(ProxyTest_AdapterProxy.create(new Adapter(), bobbin));
    }
}
