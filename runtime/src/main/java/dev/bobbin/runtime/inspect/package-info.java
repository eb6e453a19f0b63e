/**
 * Takes snapshots, and finds the calls and jobs that they name. Nothing here is loaded before the first snapshot.
 *
 * <p>Calls do not read the clock for this. The housekeeper notes on each tick what is new in the queues and on the
 * workers, and the calls that wait elsewhere take a reading of the {@code CoarseClock}.
 */
@NullMarked
package dev.bobbin.runtime.inspect;

import org.jspecify.annotations.NullMarked;
