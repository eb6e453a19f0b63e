/** A service that delivers webhooks. Start reading at {@code Courier}. */
@NullMarked
package dev.bobbin.webhooks;

import org.jspecify.annotations.NullMarked;
