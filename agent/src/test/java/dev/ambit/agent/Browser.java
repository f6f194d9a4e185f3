package dev.ambit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.deque.html.axecore.selenium.AxeBuilder;
import com.google.common.collect.Lists;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Web;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Debian's Chromium, which can resolve no name and so reach no other host. */
record Browser(ChromeDriver driver) implements AutoCloseable {
    private static final Path CHROMIUM = Path.of("/usr/bin/chromium");
    private static final Path DRIVER = Path.of("/usr/bin/chromedriver");

    private static final int MOST_TABS = 40;

    static Browser start(Path downloads) {
        assumeTrue(
                Files.isExecutable(CHROMIUM) && Files.isExecutable(DRIVER),
                "The page is not tested: install chromium and chromium-driver");
        ChromeOptions options = new ChromeOptions()
                .setBinary(CHROMIUM.toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--lang=en",
                        "--window-size=1280,900",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--no-proxy-server")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        return new Browser(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(DRIVER.toFile())
                        .build(),
                options));
    }

    void click(String selector) throws Exception {
        patiently(() -> driver.findElement(By.cssSelector(selector)).click());
    }

    void type(String selector, String text) throws Exception {
        patiently(() -> driver.findElement(By.cssSelector(selector)).clear());
        driver.findElement(By.cssSelector(selector)).sendKeys(text);
    }

    void signIn(String user) throws Exception {
        type("[name=username]", user);
        type("[name=password]", Web.PASSWORD + "\n");
        shows(".me", user);
    }

    /** Presses keys wherever the focus is. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Moves the focus with the Tab key alone. */
    void tabTo(String selector) {
        for (int presses = 0;
                !(boolean) script("return document.activeElement.matches(arguments[0])", selector);
                presses++) {
            assertThat(presses).as("presses of Tab to reach " + selector).isLessThan(MOST_TABS);
            press(Keys.TAB);
        }
    }

    /** Puts SQL into the console's editor. */
    void write(String sql) throws Exception {
        patiently(() -> script("document.querySelector('.CodeMirror').CodeMirror.setValue(arguments[0])", sql));
    }

    void run(String sql) throws Exception {
        write(sql);
        click("#run");
    }

    Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    /** Waits until an expression has this value. */
    void has(String expression, Object value) throws Exception {
        patiently(() -> assertThat(script("return " + expression)).isEqualTo(value));
    }

    void shows(String selector, String... texts) throws Exception {
        patiently(() -> assertThat(driver.findElement(By.cssSelector(selector)).getText())
                .contains(texts));
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    /**
     * Leaves a wide and a narrow picture under {@code target/screenshots}. Neither may scroll sideways or have anything that axe-core
     * objects to. The narrow one is dark.
     */
    @SuppressWarnings("deprecation") // Only its legacy mode runs axe without opening a second window.
    void photograph(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        for (Dimension size : List.of(new Dimension(390, 844), new Dimension(1280, 860))) {
            driver.executeCdpCommand(
                    "Emulation.setDeviceMetricsOverride",
                    Map.of("width", size.width, "height", size.height, "deviceScaleFactor", 1, "mobile", false));
            driver.executeCdpCommand(
                    "Emulation.setEmulatedMedia",
                    Map.of(
                            "features",
                            List.of(Map.of(
                                    "name",
                                    "prefers-color-scheme",
                                    "value",
                                    size.width < size.height ? "dark" : "light"))));
            assertThat(new AxeBuilder()
                            .setLegacyMode(true).analyze(driver).getViolations().stream()
                                    .map(rule -> rule.getId() + " "
                                            + Lists.transform(
                                                    rule.getNodes(),
                                                    node -> node.getHtml() + node.getFailureSummary())))
                    .as(name + " at " + size)
                    .isEmpty();
            Files.write(folder.resolve(name + "-" + size.width + ".png"), driver.getScreenshotAs(OutputType.BYTES));
            assertThat(
                            script(
                                    "return [document.documentElement, ...document.querySelectorAll('.page')].every(e => e.scrollWidth <= e.clientWidth)"))
                    .as(name)
                    .isEqualTo(true);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static void patiently(Answers.Check check) throws Exception {
        Answers.eventually(() -> {
            try {
                check.run();
            } catch (WebDriverException notYet) {
                throw new AssertionError(notYet);
            }
        });
    }
}
