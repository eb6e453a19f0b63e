package dev.bobbin.console;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementClickInterceptedException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from the PATH, which can reach nothing but the loopback interface. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    /** Begins a test on a laptop, in a new tab, which knows no token. */
    void reset() {
        String old = driver.getWindowHandle();
        String fresh = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        driver.switchTo().window(old).close();
        driver.switchTo().window(fresh);
        emulate(1280, 800, "light");
        errors();
    }

    void emulate(int width, int height, String theme) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    }

    void open(Application app, String view) throws Exception {
        driver.get(app.console.uri().toString());
        awaitText(".connection", "Live");
        show(view);
    }

    void show(String view) throws Exception {
        click("nav a[href='#/" + view + "']");
        await("nav a[href='#/" + view + "'][aria-current]");
    }

    /** The page redraws itself, so this reads in one step. */
    List<String> texts(String selector) {
        List<?> texts =
                (List<?>) script("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    String text(String selector) {
        return String.join("\n", texts(selector));
    }

    WebElement await(String selector) throws Exception {
        Await.until("the page has " + selector, () -> !texts(selector).isEmpty());
        return driver.findElement(By.cssSelector(selector));
    }

    void awaitText(String selector, String text) throws Exception {
        try {
            Await.until(selector + " says " + text, () -> text(selector).contains(text));
        } catch (AssertionError e) {
            throw new AssertionError("The page says: " + text("body") + "\nIts errors: " + errors(), e);
        }
    }

    void awaitGone(String selector) throws Exception {
        Await.until("the page has no " + selector, () -> texts(selector).isEmpty());
    }

    /** A live page may move the element between the driver's aim and its click. The driver then clicks nothing. */
    void click(String selector) throws Exception {
        Await.until("a click reaches " + selector, () -> {
            try {
                await(selector).click();
                return true;
            } catch (StaleElementReferenceException | ElementClickInterceptedException moved) {
                return false;
            }
        });
    }

    /** Presses the button with the keyboard, which no change of the layout can make miss. */
    void press(String label) throws Exception {
        await("button[aria-label='" + label + "']:enabled").sendKeys(Keys.ENTER);
    }

    void fill(String name, String value) throws Exception {
        WebElement field = await("input[name='" + name + "']");
        field.clear();
        field.sendKeys(value);
    }

    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    /** What the page has logged since the last time, other than the API's errors and requests to a closed console. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches(".*(/api/\\S+ - Failed to load resource|net::ERR_).*"))
                .toList();
    }

    void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(
                        program + " is not on the PATH. On Debian, install chromium and chromium-driver."));
    }
}
