/**
 * Starts, wakes, parks and retires the threads of one pool.
 *
 * <h2>Waking and parking</h2>
 *
 * <p>Waking a thread costs microseconds, a hundred times the rest of a call, so the aim is to do it seldom. The
 * invariant: <b>while a task may start, a worker is searching, or every allowed worker is busy.</b> A searching worker
 * is one that spins on the queue, is being woken or started, or is on standby; {@link SearchState} counts them.
 *
 * <p>A submitter adds its task and then reads that state. If anyone is searching, it is done. In return, each step by
 * which a worker stops being relied on is followed by a re-check of the queue:
 *
 * <ul>
 *   <li>it stops searching: it takes a task, and signals if more remain;
 *   <li>it joins the {@link IdleStack}: it leaves the stack again if there is work;
 *   <li>it exits: it signals, which starts a successor if need be.
 * </ul>
 *
 * <p>A worker that is slow to get a processor is relied on only for a moment: after that, if no task ends, the next
 * submitter wakes another. Otherwise a burst costs its submitter at most one wake-up, and workers fan out one after
 * another only while a backlog lasts.
 *
 * <p>The stack wakes the warmest worker, so the coldest reaches its keep-alive even under light traffic. {@link
 * StandbyPolicy} says when a worker that is only in another's way parks for a moment instead, still counting as searching.
 *
 * <p>{@link WorkerSet} decides to wake or start, {@link IdleWorkers} parks and unparks, {@link WorkerThreads} starts
 * threads, and {@link WorkerLoop} is what they run. The monitor of the {@link WorkerRegistry} guards the slow steps of
 * all of them. No thread is made, started or unparked under it.
 *
 * <h2>Lending a turn</h2>
 *
 * <p>A worker that waits for a future blocks. If the future depends on a task in this pool's queue, and no worker is
 * free or can be started, {@link SpareThreads} runs that task on a spare thread, in the waiter's turn. The moment at
 * which the last free worker becomes busy is one of the re-checks above, so that is where it looks again.
 */
@NullMarked
package dev.bobbin.runtime.worker;

import org.jspecify.annotations.NullMarked;
