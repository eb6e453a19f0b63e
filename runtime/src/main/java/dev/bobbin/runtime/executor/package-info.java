/** One pool, assembled from its parts: the executor that users hold, its reconfiguring, and its shutdown. */
@NullMarked
package dev.bobbin.runtime.executor;

import org.jspecify.annotations.NullMarked;
