package dev.bobbin.runtime.rig;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** What Bobbin logs during one test, kept off the console. */
public final class CapturedLog extends Handler {
    private final Logger logger = Logger.getLogger("dev.bobbin");
    private final List<LogRecord> records = new CopyOnWriteArrayList<>();

    void open() {
        logger.setUseParentHandlers(false);
        logger.addHandler(this);
    }

    public List<String> messages() {
        return records.stream().map(LogRecord::getMessage).toList();
    }

    public List<Throwable> causes() {
        return records.stream()
                .map(LogRecord::getThrown)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns the failures logged one by one, plus those that the log says it left out. */
    public long failuresAccountedFor() {
        return causes().size()
                + messages().stream()
                        .filter(message -> message.contains(" more failures "))
                        .mapToLong(message -> Long.parseLong(message.substring(0, message.indexOf(' '))))
                        .sum();
    }

    public String text() {
        return String.join("\n", messages());
    }

    @Override
    public void publish(LogRecord record) {
        records.add(record);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
        logger.setUseParentHandlers(true);
    }
}
