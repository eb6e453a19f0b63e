/** JMH benchmarks of calls as applications write them: chained, gathered, ordered and from many threads. */
@NullMarked
package dev.bobbin.scoreboard.application;

import org.jspecify.annotations.NullMarked;
