/** Unbounded queues that never block. Capacity is the engine's business, and waiting is the workers'. */
@NullMarked
package dev.bobbin.runtime.queue;

import org.jspecify.annotations.NullMarked;
