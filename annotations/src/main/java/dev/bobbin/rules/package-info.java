/**
 * The rules that the processor applies at compile time and the runtime applies again: durations, cron expressions and
 * pool settings. Not for users. Whatever breaks a rule gets an {@link java.lang.IllegalArgumentException} whose message
 * is ready to show.
 */
@NullMarked
package dev.bobbin.rules;

import org.jspecify.annotations.NullMarked;
