package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads {@code bobbin.method.<Type>.<method>.<setting>}, without knowing which methods there are. */
final class MethodKeys {
    static final String START = "bobbinmethod";

    /** The members that generated code is built around, or that name code. */
    private static final List<String> FIXED = List.of(
            "pool",
            "awaitable",
            "retry.on",
            "retry.except",
            "retry.recover",
            "limit.name",
            "circuit-breaker.on",
            "circuit-breaker.except",
            "circuit-breaker.name");

    /** In {@code Hooks.deliver.retry.timeout} the setting is at fault: there is no type {@code deliver}. */
    private static final Pattern ENDS_IN_A_PART = Pattern.compile(
            "\\p{Lu}[^.]{0,200}\\.\\p{Ll}[^.]{0,200}\\.(?i:retry|attempt|limit|circuit.?breaker|batched|async|scheduled)$");

    /** No setting's name is near this long, so no slip for one is longer. */
    private static final int MAX_SETTING_LENGTH = 50;

    private MethodKeys() {}

    static SettingKey read(KeyText typed) {
        // People copy names from stack traces and Javadoc too.
        KeyText key =
                KeyText.of(typed.text().replace('$', '.').replace('#', '.').replace("()", ""), typed.source());
        List<SettingKey.OfMethod> readings = Arrays.stream(MethodSetting.values())
                .filter(setting -> key.letters().endsWith(setting.letters()))
                .sorted(Comparator.comparingInt(setting -> -setting.letters().length()))
                .map(setting -> new SettingKey.OfMethod(key.between(START, setting.letters()), setting))
                .toList();
        // The longest setting is meant, unless the separators show otherwise, as in Jobs.retryAttempt.timeout.
        Optional<SettingKey.OfMethod> best = readings.stream()
                .filter(reading -> fitsSeparators(key, reading.method()))
                .findFirst()
                .or(() -> key.text().indexOf('.') < 0 ? readings.stream().findFirst() : Optional.empty())
                .filter(reading -> !reading.method().isEmpty()
                        && !ENDS_IN_A_PART.matcher(reading.method()).find());
        return best.isPresent() && !key.runsOn(START) ? best.get() : misspelt(key);
    }

    /** Whether the name has two words at least, and a separator follows it. */
    private static boolean fitsSeparators(KeyText key, String method) {
        String rest = key.between(START, "");
        return method.chars().anyMatch(c -> Spelling.isSeparator((char) c))
                && method.length() < rest.length()
                && Spelling.isSeparator(rest.charAt(method.length()));
    }

    private static SettingKey misspelt(KeyText key) {
        for (String member : FIXED) {
            String letters = Spelling.normalize(member);
            if (key.letters().endsWith(letters) && fitsSeparators(key, key.between(START, letters))) {
                return new SettingKey.Wrong(
                        member + " is compiled into the facade, so no setting can change it. Change the annotation.");
            }
        }
        return new SettingKey.Wrong("there is no such setting." + key.suggest(nearest(key))
                + " A key is bobbin.method.<Type>.<method>.<setting>, and the settings are "
                + String.join(", ", SettingName.keys(MethodSetting.values())) + ".");
    }

    /** Tries each place where the method's name might end, and takes the guess that changes the key least. */
    private static Optional<String> nearest(KeyText key) {
        String rest = key.between(START, "");
        if (key.runsOn(START)) {
            rest = rest.replaceFirst("^[^._-]*.", "");
        }
        List<String> guesses = new ArrayList<>();
        for (int end = Math.max(0, rest.length() - MAX_SETTING_LENGTH); end < rest.length(); end++) {
            String method = rest.substring(0, end);
            if (Spelling.isSeparator(rest.charAt(end))
                    && method.chars().anyMatch(c -> Spelling.isSeparator((char) c))
                    && !ENDS_IN_A_PART.matcher(method).find()) {
                SettingName.nearest(rest.substring(end), MethodSetting.values())
                        .ifPresent(setting -> guesses.add("bobbin.method." + method + "." + setting));
            }
        }
        return Spelling.nearest(key.text(), guesses);
    }
}
