/** The JMH benchmarks. Each runs the same code against every competitor and checks the results. */
@NullMarked
package dev.bobbin.scoreboard.workload;

import org.jspecify.annotations.NullMarked;
