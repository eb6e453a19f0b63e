package dev.bobbin.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The secret that lets a client in. No message holds it. */
final class Token {
    private static final String SCHEME = "Bearer ";
    private static final int RANDOM_BYTES = 24;

    private final String text;

    private Token(String text) {
        this.text = text;
    }

    static Token random() {
        byte[] bytes = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(bytes);
        return new Token(Base64.getUrlEncoder().encodeToString(bytes));
    }

    static Token of(String given) {
        String text = given.strip();
        if (text.isEmpty()) {
            throw new IllegalArgumentException(
                    "The console's token is blank. Give it a long secret, or leave it out for a random one.");
        }
        if (!text.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new IllegalArgumentException(
                    "The console's token has a character that an HTTP header cannot carry. Use printable ASCII.");
        }
        return new Token(text);
    }

    String asFragment() {
        return "#token=" + URLEncoder.encode(text, UTF_8);
    }

    /** Whether this {@code Authorization} header has the token. The time taken depends only on the length of the guess. */
    boolean isIn(@Nullable String header) {
        if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return false;
        }
        byte[] guess = header.substring(SCHEME.length()).strip().getBytes(UTF_8);
        return MessageDigest.isEqual(guess, text.getBytes(UTF_8));
    }
}
