package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Spelling;

/** The settings of a Bobbin as a whole, {@code bobbin.<setting>}. They are read at start only. */
enum GlobalSetting implements SettingName {
    DRAIN_TIMEOUT,
    SHUTDOWN_HOOK,
    JMX,
    FLIGHT_RECORDER,
    SHOW_KEYS,
    CONSOLE_PORT,
    CONSOLE_HOST,
    CONSOLE_TOKEN,
    CONSOLE_ALLOW_CHANGES;

    static final int NO_PORT = -1;
    private static final int MAX_PORT = 65_535;

    @Override
    public String key() {
        return SettingName.super.key().replace("console-", "console.");
    }

    /** Returns the value that the text gives, given the JMX name so far. */
    Object read(String text, String jmxNameBefore) {
        return switch (this) {
            case DRAIN_TIMEOUT -> Durations.parse(text);
            case SHUTDOWN_HOOK, FLIGHT_RECORDER, SHOW_KEYS, CONSOLE_ALLOW_CHANGES -> ValueParser.flag(text);
            case CONSOLE_PORT -> port(text);
            case CONSOLE_HOST, CONSOLE_TOKEN -> text;
            case JMX -> jmxName(text, jmxNameBefore);
        };
    }

    private static int port(String text) {
        if (text.isEmpty() || (ValueParser.isOff(text) && !text.equals("0"))) {
            return NO_PORT;
        }
        if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > MAX_PORT) {
            throw new IllegalArgumentException(Spelling.quote(text) + " is not a port. Give a number up to " + MAX_PORT
                    + ", 0 for any free port, or off.");
        }
        return Integer.parseInt(text);
    }

    private static String jmxName(String text, String before) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("it is empty. Give true, false, or a name for this Bobbin in JMX.");
        }
        if (ValueParser.isOn(text)) {
            return before.isEmpty() ? "bobbin" : before;
        }
        return ValueParser.isOff(text) ? "" : text;
    }
}
