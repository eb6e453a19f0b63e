package dev.bobbin.durable;

import java.sql.Connection;
import java.sql.SQLException;

/** Where connections come from. */
interface Connections {
    Connection open() throws SQLException;

    /** Takes back a connection, which is not to be used again if the work on it {@code failed}. */
    default void release(Connection connection, boolean failed) throws SQLException {
        connection.close();
    }

    /** Lets go of what is kept open. Connections can still be had afterwards. */
    default void close() throws SQLException {}
}
