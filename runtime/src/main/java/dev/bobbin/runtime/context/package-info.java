/** Carries what is bound to a thread, such as a logging context, to the thread that does its work. */
@NullMarked
package dev.bobbin.runtime.context;

import org.jspecify.annotations.NullMarked;
