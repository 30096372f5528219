package io.millrace.host;

import static io.millrace.host.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The Chromium on PATH. Since it and its driver are named, Selenium downloads nothing. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1400,1200",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    void awaitText(String selector, String... parts) {
        eventually(() -> assertThat(driver.findElement(By.cssSelector(selector)).getText())
                .contains(parts));
    }

    /** Clicks the button or link that starts with these words, inside the element that the selector picks. */
    void click(String selector, String label) {
        eventually(() -> driver.findElement(By.cssSelector(selector))
                .findElement(By.xpath(".//*[self::a or self::button][starts-with(., '" + label + "')]"))
                .click());
    }

    void type(String name, String text) {
        eventually(() -> driver.findElement(By.name(name)).sendKeys(text));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on PATH; run scripts/install-tools"));
    }
}
