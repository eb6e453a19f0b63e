package dev.bobbin.runtime.task;

import dev.bobbin.Policy;

/**
 * What all calls of one method have in common, so that a task needs one field for it.
 *
 * @param owner the pool
 * @param name the method, as in {@code Invoices.render}
 * @param policy what to do when the pool is full
 * @param priority higher starts first, on a pool that orders by priority
 * @param timeoutNanos the time from the call to its expiry; 0 for none
 */
public record Site(Owner owner, String name, Policy policy, int priority, long timeoutNanos) {
    /** Returns a site that leaves everything to the pool. */
    public static Site of(Owner owner, String name) {
        return new Site(owner, name, Policy.POOL_DEFAULT, 0, 0);
    }
}
