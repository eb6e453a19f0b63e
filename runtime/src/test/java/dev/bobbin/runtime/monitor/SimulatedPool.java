package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.PoolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Threads that share processors, under a tuner and in made-up time. Each task computes and then waits. Tasks differ by a
 * fifth either way, and the machine's speed changes from tick to tick.
 */
final class SimulatedPool implements PoolLoad {
    private static final int TICK_MILLIS = 100;
    private static final double SPEED_DEVIATION = 0.06;

    private final int processors;
    private final Random random;
    private final ThreadLimitTuner tuner;
    private final List<Job> running = new ArrayList<>();
    private final List<Integer> limits = new ArrayList<>();
    private PoolSpec spec;
    private double computeMillis;
    private double waitMillis;

    /** How many tasks are in the pool at any time, as if each had a caller that waits for it. */
    private int callers = Integer.MAX_VALUE;

    /** What tasks left of their share in the last step. Others get it, or more threads would seem to compute more. */
    private double unusedMillis;

    private long finished;
    private long now;

    SimulatedPool(int processors, int core, int max, long seed) {
        this.processors = processors;
        random = new Random(seed);
        spec = PoolSpec.mixed("p").threads(core, max);
        tuner = new ThreadLimitTuner(this, spec, processors, now);
    }

    SimulatedPool tasks(double computeMillis, double waitMillis) {
        this.computeMillis = computeMillis;
        this.waitMillis = waitMillis;
        return this;
    }

    SimulatedPool callers(int callers) {
        this.callers = callers;
        return this;
    }

    void resize(int core, int max) {
        spec = spec.threads(core, max);
    }

    int limit() {
        return tuner.limit();
    }

    /** Returns the limit of each tick of the latest run, lowest first. */
    List<Integer> limits() {
        return limits.stream().sorted().toList();
    }

    int medianLimit() {
        return limits().get(limits.size() / 2);
    }

    /** Returns the tasks finished per second. */
    double run(double seconds) {
        long before = finished;
        limits.clear();
        for (long tick = Math.round(seconds * 1000 / TICK_MILLIS); tick > 0; tick--) {
            double speed = 1 + SPEED_DEVIATION * random.nextGaussian();
            int steps = (int) Math.ceil(TICK_MILLIS / Math.min(computeMillis / 4, 5));
            for (int step = 0; step < steps; step++) {
                advance((double) TICK_MILLIS / steps, speed);
            }
            now += TICK_MILLIS * 1_000_000L;
            tuner.tick(spec, now);
            limits.add(tuner.limit());
        }
        return (finished - before) / seconds;
    }

    private void advance(double millis, double speed) {
        while (running.size() < Math.min(tuner.limit(), callers)) {
            running.add(new Job(vary(computeMillis), vary(waitMillis)));
        }
        int computing = Math.max(1, activity().computing());
        double share = (millis * speed * Math.min(computing, processors) + unusedMillis) / computing;
        unusedMillis = 0;
        for (int i = running.size() - 1; i >= 0; i--) {
            Job job = running.get(i);
            unusedMillis += job.toCompute > 0 && computing > processors ? Math.max(0, share - job.toCompute) : 0;
            if (job.advance(share, millis)) {
                running.remove(i);
                finished++;
            }
        }
    }

    private double vary(double millis) {
        return millis * random.nextDouble(0.8, 1.2);
    }

    @Override
    public long finished() {
        return finished;
    }

    @Override
    public boolean hasBacklog() {
        return callers > tuner.limit();
    }

    @Override
    public int threads() {
        return running.size();
    }

    @Override
    public Activity activity() {
        int computing = 0;
        for (Job job : running) {
            computing += job.toCompute > 0 ? 1 : 0;
        }
        return new Activity(running.size() - computing, computing);
    }

    private static final class Job {
        double toCompute;
        double toWait;

        Job(double toCompute, double toWait) {
            this.toCompute = toCompute;
            this.toWait = toWait;
        }

        /** Returns whether the job has ended. */
        boolean advance(double computed, double waited) {
            if (toCompute > 0) {
                toCompute -= computed;
            } else {
                toWait -= waited;
            }
            return toCompute <= 0 && toWait <= 0;
        }
    }
}
