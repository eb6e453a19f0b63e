/** Drives the three steps, {@code read}, {@code check} and {@code write}, through the compiler's rounds. */
@NullMarked
package dev.bobbin.processor;

import org.jspecify.annotations.NullMarked;
