package dev.bobbin.runtime.management;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.pool.ThreadPoolMXBean;
import java.util.Map;

/** One pool's MXBean. Changes go through the settings, which check them and apply them atomically. */
final class PoolBean implements ThreadPoolMXBean {
    private final ThreadPool pool;
    private final Jmx.Controls controls;

    PoolBean(ThreadPool pool, Jmx.Controls controls) {
        this.pool = pool;
        this.controls = controls;
    }

    @Override
    public String getState() {
        return pool.state().name();
    }

    @Override
    public String getSpec() {
        return pool.spec().toString();
    }

    @Override
    public int getThreads() {
        return pool.stats().threads();
    }

    @Override
    public int getLargestThreads() {
        return pool.stats().largestThreads();
    }

    @Override
    public int getActive() {
        return pool.stats().active();
    }

    @Override
    public int getQueued() {
        return pool.stats().queued();
    }

    @Override
    public int getScheduled() {
        return pool.stats().scheduled();
    }

    @Override
    public long getSubmitted() {
        return pool.stats().submitted();
    }

    @Override
    public long getSucceeded() {
        return pool.stats().succeeded();
    }

    @Override
    public long getFailed() {
        return pool.stats().failed();
    }

    @Override
    public long getRejected() {
        return pool.stats().rejected();
    }

    @Override
    public long getDiscarded() {
        return pool.stats().discarded();
    }

    @Override
    public long getCancelled() {
        return pool.stats().cancelled();
    }

    @Override
    public long getTimedOut() {
        return pool.stats().timedOut();
    }

    @Override
    public long getRanOnCaller() {
        return pool.stats().ranOnCaller();
    }

    @Override
    public int getCoreThreads() {
        return pool.spec().coreThreads();
    }

    @Override
    public void setCoreThreads(int threads) {
        set("core-threads", Integer.toString(threads));
    }

    @Override
    public int getMaxThreads() {
        return pool.spec().maxThreads();
    }

    @Override
    public void setMaxThreads(int threads) {
        set("max-threads", Integer.toString(threads));
    }

    @Override
    public int getQueueCapacity() {
        return pool.spec().queueCapacity();
    }

    @Override
    public void setQueueCapacity(int tasks) {
        set("queue-capacity", Integer.toString(tasks));
    }

    @Override
    public void set(String setting, String value) {
        controls.reconfigure().accept(Map.of("bobbin.pool." + pool.name() + "." + setting, value));
    }

    @Override
    public boolean isPaused() {
        return pool.isPaused();
    }

    @Override
    public void pause() {
        pool.pause();
    }

    @Override
    public void resume() {
        pool.resume();
    }

    @Override
    public String dump() {
        return controls.snapshot().get().toString();
    }

    @Override
    public boolean cancel(String id) {
        return controls.cancel().test(id);
    }
}
