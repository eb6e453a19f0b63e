package dev.bobbin.console;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;
import static org.openqa.selenium.Keys.TAB;

import dev.bobbin.console.Application.WithDeadCalls;
import dev.bobbin.runtime.Bobbin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;

/** The page in a real browser. It leaves pictures of every view in {@code target/screenshots}. */
@Tag("slow")
class PageTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
    private static final String METHOD_NAMES = "tbody td:first-child .name";

    @AutoClose
    private static final Browser browser = new Browser();

    @AutoClose
    private final Application app = Application.allowingChanges();

    @BeforeEach
    void openANewTab() {
        browser.reset();
    }

    @AfterEach
    void thePageThrewNothingAndBrokeNoPolicy() {
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void theTokenLeavesTheAddressBarAndOutlastsAReload() throws Exception {
        browser.driver.get(app.console.uri().toString());
        browser.awaitText("h1", "All is well");
        assertThat(browser.driver.getCurrentUrl())
                .isEqualTo(app.console.uri().resolve("/").toString());

        browser.driver.navigate().refresh();

        browser.awaitText("h1", "All is well");
        assertThat(requests().stream().filter(url -> url.contains("sesame"))).isEmpty();
        assertThat(requests().stream().filter(url -> !url.startsWith(browser.driver.getCurrentUrl())))
                .isEmpty();
    }

    @Test
    void withoutTheTokenItShowsNothingAndAsksForIt() throws Exception {
        browser.driver.get(app.console.uri().resolve("/").toString());
        browser.fill("token", "wröng ✓" + ENTER);
        browser.awaitText(".notice", "not the right one");
        assertThat(browser.texts("nav, time-chart")).isEmpty();
        browser.screenshot("locked");

        browser.fill("token", Application.TOKEN + ENTER);

        browser.awaitText("h1", "All is well");
    }

    @Test
    void theOverviewShowsAnAlarmAndChartsEachPool() throws Exception {
        browser.open(app, "overview");
        app.stuckCall("a");
        app.orders.hold("a");
        app.orders.charge(-1);

        browser.awaitText(".status", "Circuit breaker open");
        browser.awaitText("[aria-label='Pool work']", "1 waiting");

        assertThat(browser.text(".status"))
                .contains(app.bobbin.snapshot().alarms().get(0).message());
        assertThat(browser.driver.getTitle()).isEqualTo("(1) Overview · Bobbin");
        assertThat(browser.text("[aria-label='Pool work']")).contains("1 busy");
        assertThat(browser.texts("time-chart canvas")).hasSize(3 * 4);
        Await.until(
                "a rate shows",
                () -> app.orders.fail("no").handle((result, failure) -> true).join()
                        && browser.text("[aria-label='Pool io'] .legend").matches("(?s).*[1-9][\\d.]*/s failed.*"));
    }

    @Test
    void methodsCanBeSortedAndSearchedFromTheKeyboard() throws Exception {
        browser.open(app, "overview");
        app.orders.charge(1).join();
        app.orders.charge(2).join();
        browser.type("2");
        browser.awaitText("tbody tr:first-child [data-label=Calls]", "2 in all");
        assertThat(browser.text("tbody tr:first-child")).contains("3 at once");
        assertThat(browser.text("tbody tr:first-child")).contains("Closed");

        browser.await("th:nth-child(2) button").sendKeys(ENTER);
        assertThat(browser.texts(METHOD_NAMES).get(0)).isEqualTo("Orders.charge");
        browser.type(ENTER);
        assertThat(browser.texts(METHOD_NAMES).get(3)).isEqualTo("Orders.charge");

        browser.type("/", " WORK orders");
        assertThat(browser.texts(METHOD_NAMES)).containsExactly("Orders.hold");
        awaitNextSnapshot();
        browser.type("x");
        browser.awaitText(".empty", "WORK ordersx");
    }

    @Test
    void aStuckKeyIsTracedToItsCallWhichIsCancelledOnlyAfterAsking() throws Exception {
        CompletableFuture<String> stuck = app.stuckCall("a");
        CompletableFuture<String> next = app.orders.hold("a");
        browser.open(app, "now");

        browser.await("[aria-label='Waiting for their key on work'] .link").sendKeys(ENTER);
        browser.type(TAB, ENTER);
        browser.awaitText("dialog .stack", "dev.bobbin.console.Orders.hold(");
        browser.screenshot("stack");
        closeDialog(ESCAPE);
        browser.type(TAB, ENTER);
        browser.awaitText("dialog", "Cancel this call of Orders.hold?");
        browser.screenshot("cancel");
        assertThat(browser.focused().getText()).isEqualTo("Keep it");
        closeDialog(ENTER);
        awaitNextSnapshot();
        assertThat(stuck.isDone()).isFalse();

        browser.type(ENTER);
        browser.await("dialog");
        closeDialog(TAB, ENTER);

        assertThat(stuck.isCancelled()).isTrue();
        app.service.started.acquire();
        assertThat(next.isDone()).isFalse();
        browser.awaitText("main", "Nothing is waiting");
    }

    @Test
    void aPoolIsPausedAndResizedAndABadValueChangesNothing() throws Exception {
        browser.open(app, "overview");
        browser.press("Pause the pool work");
        browser.awaitText(".status", "Paused: work.");
        assertThat(app.bobbin.pool("work").isPaused()).isTrue();
        browser.press("Resume the pool work");
        browser.awaitText("h1", "All is well");

        browser.press("Settings of work");
        browser.fill("max-threads", "9");
        browser.fill("queue-capacity", "lots" + ENTER);
        Map<String, String> bad = Map.of("bobbin.pool.work.queue-capacity", "lots");
        browser.awaitText(
                "dialog .notice",
                assertThrows(IllegalArgumentException.class, () -> app.bobbin.reconfigure(bad))
                        .getMessage());
        browser.screenshot("bad-value");
        assertThat(app.bobbin.snapshot().pools().get(2).maxThreads()).isEqualTo(2);

        browser.fill("queue-capacity", " 1_500 " + ENTER);
        browser.awaitText("[aria-label='Pool work']", "Up to 9 threads · queue of 1,500");
    }

    @Test
    void aMethodsSettingIsChangedAndWithdrawn() throws Exception {
        browser.open(app, "methods");

        browser.press("Settings of Orders.charge");
        browser.screenshot("method-settings");
        browser.fill("limit.concurrent", "8" + ENTER);
        browser.awaitText("tbody", "8 at once");
        browser.awaitGone("dialog");
        browser.press("Settings of Orders.charge");
        browser.fill("limit.concurrent", ENTER.toString());

        browser.awaitText("tbody", "3 at once");
    }

    @Test
    void aJobIsRunAndDisabled() throws Exception {
        browser.open(app, "jobs");
        assertThat(browser.text("[data-label='Last run']")).isEqualTo("not yet");
        assertThat(browser.text("[data-label='Next run']")).isAnyOf("in 1 d", "in 23 h 59 min");

        browser.press("Run now Orders.report");
        app.service.reports.acquire();
        browser.awaitText("[data-label='Last run']", "took");
        browser.press("Disable Orders.report");

        browser.awaitText("[data-label=State]", "Disabled");
        assertThat(app.bobbin.snapshot().jobs().get(0).enabled()).isFalse();
    }

    @Test
    void failuresAreGroupedAndTheirMessagesStayText() throws Exception {
        browser.open(app, "failures");
        assertThrows(CompletionException.class, app.orders.fail(MARKUP)::join);
        assertThrows(CompletionException.class, app.orders.fail(MARKUP)::join);
        browser.awaitText("summary", "2 ×");

        browser.await("summary").sendKeys(ENTER);
        awaitNextSnapshot();

        assertThat(browser.text("summary p")).isEqualTo(MARKUP);
        assertThat(browser.text("details[open] .stack")).contains("Orders.fail(");
        assertThat(browser.texts("main img, main b")).isEmpty();
    }

    @Test
    void aDeadCallIsRetriedAndAnotherDeletedAfterAsking(@TempDir Path folder) throws Exception {
        try (WithDeadCalls dead = WithDeadCalls.to(folder, MARKUP, MARKUP)) {
            browser.open(dead.app(), "durable");
            browser.awaitText("tbody", "No mailbox for " + MARKUP);
            dead.mailer().repaired = true;

            browser.press("Retry this call of dev.bobbin.console.Mailer.send");
            assertThat(dead.mailer().sent.take()).isEqualTo(MARKUP);
            Await.until("one row is left", () -> browser.texts("tbody tr").size() == 1);
            browser.press("Delete this call of dev.bobbin.console.Mailer.send");
            browser.awaitText("dialog", "This cannot be undone.");
            assertThat(dead.durable().backlog().dead()).isEqualTo(1);
            closeDialog(TAB, ENTER);

            browser.awaitText("main", "No dead calls");
            assertThat(dead.durable().backlog().dead()).isEqualTo(0);
        }
    }

    @Test
    void aReadOnlyConsoleOffersNoChange() throws Exception {
        try (Application readOnly = Application.readOnly()) {
            readOnly.stuckCall("a");
            browser.open(readOnly, "now");
            assertThat(browser.text(".controls")).contains("Read-only");
            assertThat(browser.texts("main .button")).containsExactly("Stack");
            browser.show("jobs");
            assertThat(browser.texts("main .button")).containsExactly("Settings");

            browser.press("Settings of Orders.report");

            browser.await("dialog input");
            assertThat(browser.texts("dialog input:read-write, dialog .primary"))
                    .isEmpty();
        }
    }

    @Test
    void itSaysWhenTheConnectionIsLostAndFindsItsWayBack() throws Exception {
        browser.open(app, "overview");

        app.console.close();
        browser.awaitText("[role=alert]", "Connection lost.");
        assertThat(browser.text(".connection")).isEqualTo("Disconnected");
        assertThat(browser.text("h1")).isEqualTo("No alarms when last heard from");
        assertThat(browser.texts("main button:enabled")).isEmpty();
        browser.screenshot("disconnected");

        int port = app.console.uri().getPort();
        BobbinConsole.builder(app.bobbin).port(port).token(Application.TOKEN).start();
        browser.awaitText(".controls", "Read-only");
        assertThat(browser.texts("[role=alert]")).isEmpty();
    }

    @Test
    void aHiddenOrFrozenTabAsksForNothing() throws Exception {
        browser.open(app, "overview");
        // With the timers in hand, the test sees whether a next request is planned, and need not wait for none to come.
        browser.script("""
                window.planned = new Set();
                const [set, clear] = [setTimeout, clearTimeout];
                window.setTimeout = (run, millis) => {
                  const id = set(() => { planned.delete(id); run(); }, millis);
                  planned.add(id);
                  return id;
                };
                window.clearTimeout = (id) => { planned.delete(id); clear(id); };
                window.plansAfter = (change) => {
                  let asked = 0;
                  const real = fetch;
                  window.fetch = (...request) => { asked++; return real(...request); };
                  change();
                  window.fetch = real;
                  return asked + planned.size;
                };
                window.setHidden = (value) => {
                  Object.defineProperty(document, 'hidden', { value, configurable: true });
                  document.dispatchEvent(new Event('visibilitychange'));
                };""");
        awaitNextSnapshot();

        assertThat(browser.script("return plansAfter(() => setHidden(true))")).isEqualTo(0);
        assertThat(browser.script("return plansAfter(() => setHidden(false))")).isEqualTo(1);
        assertThat(browser.script("return plansAfter(() => document.querySelector('.tool').click())"))
                .isEqualTo(0);
        assertThat(browser.text("[role=alert]")).contains("The page is frozen.");
    }

    @Test
    void eachViewSaysWhenThereIsNothingToShow() throws Exception {
        try (Bobbin idle = Bobbin.create()) {
            browser.driver.get(BobbinConsole.builder(idle).start().uri().toString());
            browser.awaitText("h1", "All is well");
            assertThat(browser.texts("nav a")).containsExactly("Overview", "Methods", "Now", "Jobs", "Failures");

            for (String view : List.of("methods", "now", "jobs", "failures")) {
                browser.show(view);
                assertThat(browser.text(".empty .name")).startsWith("No");
                browser.screenshot("empty-" + view);
            }
        }
    }

    @Test
    void everyViewFitsALaptopAndAPhoneInLightAndDark(@TempDir Path folder) throws Exception {
        try (WithDeadCalls dead = WithDeadCalls.to(folder, "ada@example.com", "x".repeat(300))) {
            browser.open(dead.app(), "overview");
            dead.app().stuckCall("a");
            dead.app().orders.hold("a");
            dead.app().orders.charge(-1);
            dead.app().orders.fail("y".repeat(900));
            browser.awaitText(".status", "Circuit breaker open");
            browser.awaitText(".status", "2 dead calls");

            for (String theme : List.of("light", "dark")) {
                for (int width : theme.equals("light") ? List.of(1280, 1024, 800, 360) : List.of(1280, 360)) {
                    browser.emulate(width, 800, theme);
                    browser.await("html[data-theme=" + theme + "]");
                    for (String view : List.of("overview", "methods", "now", "jobs", "failures", "durable")) {
                        browser.show(view);
                        browser.screenshot(view + "-" + theme + "-" + width);
                        assertWithMessage("What scrolls sideways in %s at %s", view, width)
                                .that((List<?>) browser.script("""
                                        return [...document.querySelectorAll('html, nav, .table, .card')]
                                            .filter(e => e.scrollWidth > e.clientWidth).map(e => e.className)"""))
                                .isEmpty();
                    }
                }
            }
        }
    }

    @Test
    void theChosenThemeOutlastsAReload() throws Exception {
        browser.open(app, "overview");
        String light = browser.await("body").getCssValue("background-color");

        browser.press("Switch to the dark theme");
        browser.driver.navigate().refresh();

        WebElement body = browser.await("[data-theme=dark] body");
        assertThat(body.getCssValue("background-color")).isNotEqualTo(light);
        browser.press("Switch to the light theme");
    }

    private static void closeDialog(CharSequence... keys) throws Exception {
        browser.type(keys);
        browser.awaitGone("dialog");
    }

    /** The page asks for one snapshot at a time, so once two more have come, the first of them has been drawn. */
    private static void awaitNextSnapshot() throws Exception {
        browser.script("performance.clearResourceTimings()");
        Await.until("the page has updated", () -> requests().size() >= 2);
    }

    private static List<String> requests() {
        List<?> entries = (List<?>) browser.script("return performance.getEntriesByType('resource').map(e => e.name)");
        return entries.stream().map(String::valueOf).toList();
    }
}
