package dev.bobbin.micrometer;

import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleSupplier;

/**
 * What a meter reads: the sum of all figures that were registered under its id. It takes no lock, because figures are
 * added from Bobbin's callbacks while a scrape may be reading Bobbin.
 */
final class Sum {
    private final Queue<Part> parts = new ConcurrentLinkedQueue<>();
    private final boolean cumulative;

    /** A cumulative sum must never fall, so it keeps the last value that it read of a figure that is gone. */
    Sum(boolean cumulative) {
        this.cumulative = cumulative;
    }

    /** Holds the figure weakly, as Micrometer would, so that a registry keeps no Bobbin alive. Returns what removes it. */
    Runnable add(DoubleSupplier figure) {
        Part part = new Part(figure);
        parts.add(part);
        return cumulative ? part::clear : () -> parts.remove(part);
    }

    double value() {
        double sum = 0;
        for (Part part : parts) {
            DoubleSupplier figure = part.get();
            if (figure != null) {
                double value = figure.getAsDouble();
                part.last = value;
                sum += value;
            } else if (cumulative) {
                sum += part.last;
            }
        }
        return sum;
    }

    private static final class Part extends WeakReference<DoubleSupplier> {
        private volatile double last;

        Part(DoubleSupplier figure) {
            super(figure);
        }
    }
}
