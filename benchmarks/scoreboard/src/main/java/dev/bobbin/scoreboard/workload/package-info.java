/** JMH benchmarks of the executor itself: bare calls, floods, timers, the guards and single features. */
@NullMarked
package dev.bobbin.scoreboard.workload;

import org.jspecify.annotations.NullMarked;
