/** Starts, wakes and retires the threads of one pool. */
@NullMarked
package dev.bobbin.runtime.worker;

import org.jspecify.annotations.NullMarked;
