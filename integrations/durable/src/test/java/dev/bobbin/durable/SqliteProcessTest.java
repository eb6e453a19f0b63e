package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class SqliteProcessTest extends ProcessContract {
    @Override
    TestDatabase newDatabase() {
        return TestDatabase.sqlite(folder);
    }

    /** A process that is frozen in a write keeps the whole file locked. */
    @Override
    void freezeOutsideAWrite(Child node) {
        try (Connection connection = database.connect()) {
            Database.execute(connection, "begin immediate");
            node.signal("STOP");
            Database.execute(connection, "rollback");
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void aFileThatCannotGrowThrowsToTheSenderAndKeepsWhatWasAcknowledged() throws IOException {
        Child sender = nodeAfter("ulimit -f 6000", NEVER, "fill").await("threw", 1);
        assertThat(sender.said("threw").get(0)).contains("could not be stored");
        sender.close();
        assertThat(database.count("true")).isEqualTo(sender.said("sent").size());
        assertThat(sender.said("sent")).isNotEmpty();
    }
}
