/**
 * The task, which is also its future, the stages chained on it, and how threads wait for them. These classes are one
 * protocol, and refer to each other freely.
 *
 * <h2>The task's states</h2>
 *
 * <pre>
 * State               The task is                                   Permit  Leaves for
 * NEW                 being admitted, and known to no other thread  no      any of the next four
 * HANDED_OFF          sent to its caller, or some other thread      no      RUNNING, RUNNING_ON_CALLER
 * SCHEDULED           in the timer                                  no      BLOCKED
 * BLOCKED             waiting for a start condition, such as a key  yes     QUEUED
 * QUEUED              waiting for a worker                          yes     RUNNING, RUNNING_ON_CALLER (test kit)
 * RUNNING             in its body, on a pool's thread               as was  AWAITING_STAGE, DONE, BLOCKED (to try again)
 * RUNNING_ON_CALLER   in its body, on a thread not to interrupt     as was  the same
 * AWAITING_STAGE      waiting for the stage that its body returned  no      DONE, BLOCKED (to try again)
 * INTERRUPTING        told to stop; its thread is being interrupted as was  INTERRUPTED, INTERRUPT_DEFERRED
 * INTERRUPT_DEFERRED  told to stop while another ran inside it      as was  INTERRUPTED, when that one returns
 * INTERRUPTED         told to stop                                  until the body returns
 * ABORTED             ended from outside, and not told to stop      until the body returns, if it has started
 * DONE                ended by its own work                         no
 * </pre>
 *
 * <p>Cancelling, a timeout, a rejection or {@code complete} may end the task in any of the first eight states. One that
 * has not started goes to ABORTED. One that has goes there too if it may run on; otherwise RUNNING goes to INTERRUPTING,
 * and the other two to INTERRUPTED. Every move of a shared task is a compare-and-set, and whoever makes the one that
 * leaves the first eight states owns the outcome: it counts it, releases any permit that no body holds, and only then
 * publishes the result.
 *
 * <h2>Who may touch each field</h2>
 *
 * <pre>
 * method, detached   the submitter, before it shares the task; method is swapped for an equal one with the arguments
 * hooks              the submitter; or the body's thread, before the move to AWAITING_STAGE
 * the arguments      whoever moves the task out of the first five states
 * runner             the body's thread: set just after the move to RUNNING, cleared once no interrupt can be coming
 * dependents         anyone pushes by compare-and-set; whoever sets the result takes them all
 * watch              anyone sets the {@link Watchers} by compare-and-set; whoever sets a failure replaces them
 * </pre>
 *
 * <h2>Stages</h2>
 *
 * <p>A stage is one object: the future, its function, and its link in the source's list of {@link Dependent}s. {@link
 * Dependents} fires them in a loop, so a chain of any length needs no stack. Other people's futures come in through
 * {@link ForeignStage}, and chain on Bobbin's through the JDK's own list. A failure that nobody has read travels forward
 * with the failure itself, so a future that succeeds pays nothing for it, and no future refers to a finished source.
 *
 * <h2>Waiting</h2>
 *
 * <p>Every unfinished future can name its {@linkplain BobbinFuture#addSources sources}. A thread that blocks inside a
 * task spreads a {@link Demand} over them, and over theirs. A future whose sources change, or which is queued, spreads
 * the demands that it holds again, so nobody polls. A demand that reaches a queued task offers the waiter's turn to it,
 * and one that comes back to its own origin has {@link Deadlocks} look whether the wait can ever end.
 * Behind one key or limit, a {@link Wait} that has a free turn <i>leads</i> its call, and later ones stop there.
 */
@NullMarked
package dev.bobbin.runtime.task;

import org.jspecify.annotations.NullMarked;
