package dev.ambit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ambit.fixture.Answers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Debian's Chromium, which can resolve no name and so reach no other host. */
record Browser(ChromeDriver driver) implements AutoCloseable {
    private static final Path CHROMIUM = Path.of("/usr/bin/chromium");
    private static final Path DRIVER = Path.of("/usr/bin/chromedriver");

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

    void shows(String selector, String... texts) throws Exception {
        patiently(() -> assertThat(driver.findElement(By.cssSelector(selector)).getText())
                .contains(texts));
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    /** Leaves a wide and a narrow picture under {@code target/screenshots}, and checks that neither scrolls sideways. */
    void photograph(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        for (Dimension size : List.of(new Dimension(390, 844), new Dimension(1280, 860))) {
            driver.executeCdpCommand(
                    "Emulation.setDeviceMetricsOverride",
                    Map.of("width", size.width, "height", size.height, "deviceScaleFactor", 1, "mobile", false));
            Files.write(folder.resolve(name + "-" + size.width + ".png"), driver.getScreenshotAs(OutputType.BYTES));
            assertThat(driver.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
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
