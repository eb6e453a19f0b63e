/** Turns the compiler's elements into the model. Judges nothing. */
@NullMarked
package dev.bobbin.processor.read;

import org.jspecify.annotations.NullMarked;
