/** Finds everything in a model that would fail to compile or to work, and words it for the user. */
@NullMarked
package dev.bobbin.processor.check;

import org.jspecify.annotations.NullMarked;
