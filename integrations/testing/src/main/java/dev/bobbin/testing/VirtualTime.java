package dev.bobbin.testing;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;

/** The two clocks of a machine: elapsed time, which only rises, and the wall clock, which follows it but can be set. */
final class VirtualTime {
    private long nanos;
    private Instant wall = Instant.parse("2030-01-01T00:00:00Z");

    synchronized long nanos() {
        return nanos;
    }

    /** Does nothing if that time has passed. */
    synchronized void moveTo(long later) {
        if (later > nanos) {
            wall = wall.plusNanos(later - nanos);
            nanos = later;
        }
    }

    synchronized void setWall(Instant instant) {
        wall = instant;
    }

    Clock wallClock(ZoneId zone) {
        return new Clock() {
            @Override
            public Instant instant() {
                synchronized (VirtualTime.this) {
                    return wall;
                }
            }

            @Override
            public ZoneId getZone() {
                return zone;
            }

            @Override
            public Clock withZone(ZoneId other) {
                return wallClock(other);
            }
        };
    }
}
