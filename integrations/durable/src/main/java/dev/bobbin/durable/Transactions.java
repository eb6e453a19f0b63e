package dev.bobbin.durable;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;

/** A framework's transactions, which durable calls join without {@link DurableCalls#join}. */
@FunctionalInterface
public interface Transactions {
    /**
     * Returns the connection of the calling thread's transaction, or null for a call that is to be committed by itself.
     *
     * @param afterCommit to be run if that transaction commits, so that the call starts at once
     */
    @Nullable
    Connection join(Runnable afterCommit);
}
