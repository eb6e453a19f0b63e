/** Metrics and context propagation through Micrometer. */
@NullMarked
package dev.bobbin.micrometer;

import org.jspecify.annotations.NullMarked;
