/**
 * From a submit to the queue. {@link Admission} gives a task its {@link CallContext}, if it needs one. {@link Acceptor}
 * takes a permit and queues it, or else {@link SaturationHandler} decides what becomes of it.
 *
 * <p>Features attach to a call at two seams, through a {@link CallSetup}. A {@link StartCondition} is what the call waits
 * for before it may start, with a permit and without a thread; {@link KeyOrder} is one. A {@link CallInterceptor} wraps
 * each attempt, and may ask for another.
 */
@NullMarked
package dev.bobbin.runtime.admission;

import org.jspecify.annotations.NullMarked;
