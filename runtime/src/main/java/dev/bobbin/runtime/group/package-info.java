/**
 * What spans the pools of one Bobbin: the list of them, their chores, what runs their tasks, and stopping.
 *
 * <h2>Shutdown</h2>
 *
 * <p>Closing a Bobbin, closing one pool and the JVM's exit are one sequence, {@link GroupShutdown}, under one deadline:
 *
 * <ol>
 *   <li>Periodic work is cancelled, and paused pools are resumed.
 *   <li>The earlier work drains: what was accepted before, and what that submits. Meanwhile every call is accepted and
 *       timers fire, since the earlier work may be waiting for either. What comes in now is marked with a cohort by the
 *       {@link dev.bobbin.runtime.core.DrainGate}, so it does not prolong this step, and tasks that are never drained pay
 *       nothing for it. A single pool is shut down first instead.
 *   <li>The calls that came from outside meanwhile drain. A close now rejects new ones. At exit they are still accepted,
 *       and their callers wait for them.
 *   <li>No more timers can be set. The tasks that timers have started by then end, since they may be waiting for one.
 *       Then the timers that are not yet due are cancelled, and what the others started drains.
 *   <li>Except at exit, the pools are shut down, and what slipped in before that drains.
 * </ol>
 *
 * <p>At the deadline, every pool is frozen before any task is cancelled, so that no call can start because the one ahead
 * of it was cancelled; at exit, only those that have work. Interrupted bodies then get a second to return.
 *
 * <p>{@link Quiescence} polls, so that a task that ends has nobody to tell. A worker that is itself closing or exiting is
 * <i>blocked in close</i>: it is not waited for, nor is anything that waits for it, and its pool may start a compensation
 * thread. {@link HeldWork} has what such a thread keeps from ending, and {@link HeldCallbacks} finds that for a callback.
 */
@NullMarked
package dev.bobbin.runtime.group;

import org.jspecify.annotations.NullMarked;
