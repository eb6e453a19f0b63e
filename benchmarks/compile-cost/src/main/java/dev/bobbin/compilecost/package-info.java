/** Measures what annotation processors add to javac's time. */
@NullMarked
package dev.bobbin.compilecost;

import org.jspecify.annotations.NullMarked;
