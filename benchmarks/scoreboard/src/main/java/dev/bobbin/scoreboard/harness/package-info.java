/** What the benchmarks share: their parameters, the running competitor, counters and checks. */
@NullMarked
package dev.bobbin.scoreboard.harness;

import org.jspecify.annotations.NullMarked;
