/**
 * Calls that survive a crash and spread over machines. Start with {@link dev.bobbin.durable.DurableCalls}.
 */
// A call is one row of db-scheduler's table, which only that library's statements claim, keep alive and reschedule
// (Rows).
//
//   send       ArgumentCodec, GroupCommit   the row is inserted; Wakeups tells the other nodes
//   claim      Node, Lane                   a node picks as many rows of a method as it can soon start
//   run        Claims                       each becomes an attempt on the method's pool, while Failover sends
// heartbeats
//   record     OutcomeWriter                the row is deleted, rescheduled, or moved to the dead calls
//
// Every change of a claimed row but its deletion names the row's version, so a node that has lost its claim changes
// nothing.
@NullMarked
package dev.bobbin.durable;

import org.jspecify.annotations.NullMarked;
