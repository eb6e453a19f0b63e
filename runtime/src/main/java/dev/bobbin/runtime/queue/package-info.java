/** Unbounded queues that never block. Capacity is admission's business, and waiting is the workers'. */
@NullMarked
package dev.bobbin.runtime.queue;

import org.jspecify.annotations.NullMarked;
