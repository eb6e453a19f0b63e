/** JMH benchmarks that are each a small service, written once with Bobbin and once for a plain executor. */
@NullMarked
package dev.bobbin.scoreboard.service;

import org.jspecify.annotations.NullMarked;
