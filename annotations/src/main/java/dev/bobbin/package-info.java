/** The annotations that make methods asynchronous, and the values that they take. */
@NullMarked
package dev.bobbin;

import org.jspecify.annotations.NullMarked;
