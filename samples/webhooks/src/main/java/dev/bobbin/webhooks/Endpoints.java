package dev.bobbin.webhooks;

import java.io.IOException;

/** The customers' servers. */
interface Endpoints {
    /** Returns once the customer has accepted the event, and throws if it has not. */
    void post(String customer, Event event) throws IOException, InterruptedException;
}
