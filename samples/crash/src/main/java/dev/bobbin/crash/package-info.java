/** Sends durable calls, kills their worker, starts it again, and shows that all arrived. */
@NullMarked
package dev.bobbin.crash;

import org.jspecify.annotations.NullMarked;
