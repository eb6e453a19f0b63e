package dev.bobbin.console;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** All that Bobbin and the JDK's HTTP server log, at any level. */
final class CapturedLog extends Handler implements AutoCloseable {
    final List<String> entries = new CopyOnWriteArrayList<>();

    private final List<Logger> loggers =
            List.of(Logger.getLogger("dev.bobbin"), Logger.getLogger("com.sun.net.httpserver"));

    CapturedLog() {
        for (Logger logger : loggers) {
            logger.setLevel(Level.ALL);
            logger.addHandler(this);
        }
    }

    List<String> with(String text) {
        return entries.stream().filter(entry -> entry.contains(text)).toList();
    }

    @Override
    public void publish(LogRecord entry) {
        entries.add(new SimpleFormatter().formatMessage(entry) + (entry.getThrown() == null ? "" : entry.getThrown()));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        for (Logger logger : loggers) {
            logger.setLevel(null);
            logger.removeHandler(this);
        }
    }
}
