/** The entry for generated code. Not for direct use: it may change with any release of the processor. */
@NullMarked
package dev.bobbin.runtime.dispatch;

import org.jspecify.annotations.NullMarked;
