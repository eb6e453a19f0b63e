/** Takes failures that no caller will see to a handler or the log. */
@NullMarked
package dev.bobbin.runtime.failure;

import org.jspecify.annotations.NullMarked;
