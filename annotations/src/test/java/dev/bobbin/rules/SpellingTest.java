package dev.bobbin.rules;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
    private static final List<String> NAMES = List.of("io", "cpu", "db-read", "max-threads", "keep-alive");

    @ParameterizedTest
    @ValueSource(strings = {"max-threads", "maxThreads", "MAX_THREADS", "max.threads", " Max Threads "})
    void everyStyleOfANameIsTheSame(String text) {
        assertThat(Spelling.normalize(text)).isEqualTo("maxthreads");
    }

    @ParameterizedTest
    @CsvSource({"oi,io", "IO,io", "cpus,cpu", "dbraed,db-read", "max-treads,max-threads", "max,max-threads"})
    void findsWhatASlipMeant(String typed, String meant) {
        assertThat(Spelling.nearest(typed, NAMES)).hasValue(meant);
    }

    @Test
    void guessesNothingWhenNothingIsClose() {
        assertThat(Spelling.nearest("mailer", NAMES)).isEmpty();
        assertThat(Spelling.didYouMean("mailer", NAMES)).isEmpty();
        assertThat(Spelling.didYouMean("cup", NAMES)).isEqualTo(" Did you mean \"cpu\"?");
    }

    @Test
    void aTieDoesNotDependOnTheOrderOfCandidates() {
        assertThat(Spelling.nearest("db3", List.of("db1", "db2"))).hasValue("db1");
        assertThat(Spelling.nearest("db3", List.of("db2", "db1"))).hasValue("db1");
    }

    @Test
    void aQuoteStaysOnOneShortLine() {
        assertThat(Spelling.quote("a\nb")).isEqualTo("\"a\\u000ab\"");
        assertThat(Spelling.quote("x".repeat(500))).isEqualTo('"' + "x".repeat(120) + "...\"");
    }

    @Test
    void aQuoteShowsSpacesThatCannotBeSeen() {
        assertThat(Spelling.quote("8\u00a0 \u200b")).isEqualTo("\"8\\u00a0 \\u200b\"");
    }

    @Test
    void veryLongNamesGetNoGuess() {
        String name = "ab".repeat(500_000);

        assertThat(Spelling.nearest(name + "x", List.of(name + "y", "io"))).isEmpty();
        assertThat(Spelling.nearest("oi", List.of(name, "io"))).hasValue("io");
    }
}
