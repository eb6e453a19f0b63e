/** Turns a checked model into Java source. */
@NullMarked
package dev.bobbin.processor.write;

import org.jspecify.annotations.NullMarked;
