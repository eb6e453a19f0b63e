package dev.bobbin.signup;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class SignupTest {
    @Test
    void eachUserIsWelcomedOnBobbinsPoolsUnderTheirOwnName(CapturedOutput log) {
        Signup.main(new String[0]);

        assertThat(log.getOut()).containsMatch("bobbin-io-\\d+ +alan +Opened an account");
        assertThat(log.getOut()).containsMatch("bobbin-mail-\\d+ +grace +The server says");
        assertThat(log.getOut()).contains("Welcomed ada@example.com");
    }
}
