/** JMH benchmarks of retry, limits, circuit breakers and batching, beside the libraries that are made for them. */
@NullMarked
package dev.bobbin.scoreboard.resilience;

import org.jspecify.annotations.NullMarked;
