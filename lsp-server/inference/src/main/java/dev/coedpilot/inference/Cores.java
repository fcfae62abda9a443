package dev.coedpilot.inference;

import ai.djl.pytorch.jni.JniUtils;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/**
 * Gives libtorch the cores that nothing else is using. Its threads spin while they wait for each other, so one thread
 * too many beside a compiler would slow the model threefold.
 */
final class Cores {
    static final String FIXED = "ai.djl.pytorch.num_threads";

    /** The small matrices of this model gain nothing from more. */
    private static final int MAX_THREADS = 4;

    /** The system counts processor time in ticks of up to 16 ms. */
    private static final Duration LEAST_INTERVAL = Duration.ofMillis(150);

    /** A core that is this busy with other work is still worth a thread. */
    private static final double TOLERATED = 0.3;

    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private final int count = Runtime.getRuntime().availableProcessors();
    private Sample last = sample();
    private int threads = Integer.getInteger(FIXED, threadsFor(count, 1));

    /** @param own this process's processor time */
    private record Sample(long time, long own, double load) {}

    /** @param busy how many cores' worth of other work there is */
    static int threadsFor(int cores, double busy) {
        return (int) Math.min(Math.max(cores - busy + TOLERATED, 1), Math.min(cores, MAX_THREADS));
    }

    /** For people. */
    String description() {
        int most = Integer.getInteger(FIXED, threadsFor(count, 0));
        return (most == 1 || Integer.getInteger(FIXED) != null ? "" : "up to ")
                + most
                + (most == 1 ? " thread" : " threads");
    }

    /** Before each call of a model, on its thread. */
    void claim() {
        if (Integer.getInteger(FIXED) == null && System.nanoTime() - last.time() > LEAST_INTERVAL.toNanos()) {
            Sample now = sample();
            double own = (double) (now.own() - last.own()) / (now.time() - last.time());
            // Where the load is unknown, one core stays free.
            threads = threadsFor(count, now.load() >= 0 ? now.load() * count - own : 1);
            last = now;
        }
        if (JniUtils.getNumThreads() != threads) {
            JniUtils.setNumThreads(threads);
        }
    }

    private Sample sample() {

        return new Sample(System.nanoTime(), system.getProcessCpuTime(), system.getCpuLoad());
    }
}
