package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static org.mockito.Mockito.verify;

import dev.bobbin.spring.GeneratedBeansTest.Ledger;
import dev.bobbin.spring.GeneratedBeansTest.Sender;
import dev.bobbin.spring.GeneratedBeansTest.SentReports;
import dev.bobbin.spring.blank.Blank;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.bean.override.convention.TestBean;
import org.springframework.test.context.bean.override.mockito.MockitoSpyBean;

/** An application's own tests. {@code @MockitoBean} replaces a bean in the same way. */
@SpringBootTest(
        classes = {Blank.class, Ledger.class, SentReports.class},
        properties = "spring.autoconfigure.exclude=" + Applications.WITHOUT_DATA_SOURCE)
@DirtiesContext
class TestContextTest {
    @TestBean
    Ledger ledger;

    @MockitoSpyBean
    Sender sender;

    @Autowired
    GeneratedBeansTest_LedgerAsync facade;

    static Ledger ledger() {
        return new Ledger() {
            @Override
            public String post() {
                return "double";
            }
        };
    }

    @Test
    void aFacadeCallsTheDoubleThatHasReplacedItsService() {
        assertThat(facade.post().join()).isEqualTo("double");
    }

    @Test
    void aProxyCanBeSpiedOn() {
        assertThat(sender.send().join()).startsWith("bobbin-io-");

        verify(sender).send();
    }
}
