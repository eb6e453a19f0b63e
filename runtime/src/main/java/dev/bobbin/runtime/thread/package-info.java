/** Making threads, and the means by which they share memory and wait briefly. */
@NullMarked
package dev.bobbin.runtime.thread;

import org.jspecify.annotations.NullMarked;
