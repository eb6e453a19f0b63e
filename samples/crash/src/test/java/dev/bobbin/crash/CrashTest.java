package dev.bobbin.crash;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CrashTest {
    @Test
    void everyReceiptArrives(@TempDir Path folder) throws Exception {
        assertThat(Crash.run(folder)).isEqualTo(Crash.ORDERS);
    }
}
