/** The one task state machine, which is also the future, and the stages chained on it. */
@NullMarked
package dev.bobbin.runtime.task;

import org.jspecify.annotations.NullMarked;
