package dev.bobbin.webhooks;

import org.jspecify.annotations.Nullable;

/**
 * What became of one event.
 *
 * @param failure why it was parked, or null if it was delivered
 */
record Delivery(String customer, Event event, @Nullable String failure) {
    static Delivery delivered(String customer, Event event) {
        return new Delivery(customer, event, null);
    }

    static Delivery parked(String customer, Event event, Throwable cause) {
        return new Delivery(customer, event, cause.toString());
    }

    boolean isParked() {
        return failure != null;
    }
}
