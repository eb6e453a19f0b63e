/**
 * The rules that the processor applies at compile time and the runtime applies again: durations, rates, cron expressions,
 * and the values of pools and methods. Not for users. Whatever breaks a rule gets an {@link java.lang.IllegalArgumentException} whose message
 * is ready to show.
 */
@NullMarked
package dev.bobbin.rules;

import org.jspecify.annotations.NullMarked;
