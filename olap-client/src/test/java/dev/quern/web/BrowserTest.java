package dev.quern.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quern.pgwire.TestServer;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.session.ResultHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;

/**
 * Drives the console in Chromium. Each test starts logged in as the admin, with nothing stored in the browser, and fails
 * if a page logs an error or breaks the content policy. All classes share one warehouse, with the star in {@code demo}.
 * Selectors match only what is displayed, and whatever needs an element waits for it.
 */
public abstract class BrowserTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    /** Chromium logs each refused or dropped request, though the page shows it as it should. */
    private static final Pattern REFUSAL = Pattern.compile(
            "\\S+/(api/\\S*|favicon.ico) - Failed to load resource: .*(status of (4..|503)|net::ERR_).*");

    private static final String DISPLAYED =
            "return [...document.querySelectorAll(arguments[0])].filter(element => element.checkVisibility())";

    private static BrowserRig rig;

    @RegisterExtension
    static final BeforeAllCallback START = context -> {
        Chromium.assumeInstalled(context.getDisplayName());
        rig = context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(BrowserRig.class, key -> BrowserRig.start(), BrowserRig.class);
    };

    @BeforeEach
    final void startAfresh() {
        resize(1440, 900);
        preferScheme("light");
        logInAs(TestServer.USER, TestServer.PASSWORD);
    }

    @AfterEach
    final void pagesLoggedNoError() {
        List<String> errors = takeErrors();
        browser().get("about:blank");
        assertThat(errors).as("errors in the browser's console").isEmpty();
    }

    /** What the pages have logged since the last call. */
    static List<String> takeErrors() {
        return browser().manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .filter(REFUSAL.asMatchPredicate().negate())
                .toList();
    }

    protected static ChromeDriver browser() {
        return rig.browser();
    }

    protected static Engine engine() {
        return rig.engine();
    }

    /** Runs a script as the warehouse's owner. */
    protected static void sql(String script) {
        try (Connection connection = engine().connect()) {
            connection.executeScript(script, ResultHandler.discarding());
        }
    }

    /** Leaves the console and clears what it stored, so {@link #open} comes next. */
    protected static void logInAs(String user, String password) {
        open("icon.svg");
        Object status = script("""
                sessionStorage.clear();
                localStorage.clear();
                const body = JSON.stringify({user: arguments[0], password: arguments[1]});
                const headers = {"Content-Type": "application/json"};
                return (await fetch("/api/login", {method: "POST", headers, body})).status""", user, password);
        assertThat(status).as("the status of the login").isEqualTo(200L);
    }

    /** Follows a link such as {@code #/sql}. */
    protected static void open(String link) {
        browser().get(rig.console().url() + "/" + link);
    }

    /** The fragment of the present link, with its {@code #}. */
    protected static String link() {
        return (String) script("return location.hash");
    }

    /** Runs the body of an async function, with the values as its {@code arguments}. */
    protected static Object script(String body, Object... values) {
        return browser().executeScript("return (async () => {" + body + "\n})()", values);
    }

    protected static WebElement find(String css) {
        return eventually(
                "an element " + css, () -> findAll(css).stream().findFirst().orElse(null));
    }

    /** Does not wait. */
    @SuppressWarnings("unchecked")
    protected static List<WebElement> findAll(String css) {
        return (List<WebElement>) script(DISPLAYED, css);
    }

    /** The text of each match at this moment, with one blank for each run of white space. */
    @SuppressWarnings("unchecked")
    protected static List<String> texts(String css) {
        return (List<String>)
                script(DISPLAYED + ".map(e => (e.innerText ?? e.textContent).replace(/\\s+/g, ' ').trim())", css);
    }

    protected static void click(String css) {
        clickText(css, "");
    }

    /** Clicks the match that has just this text, or else the first that contains it. */
    protected static void clickText(String css, String text) {
        eventually("to click " + css + " with \"" + text + "\"", () -> {
            WebElement target = (WebElement) script(
                    "const all = (() => {" + DISPLAYED + "})(), text = arguments[1];"
                            + "const textOf = e => e.textContent.replace(/\\s+/g, ' ').trim();"
                            + "return text && all.find(e => textOf(e) === text) || all.find(e => textOf(e).includes(text))",
                    css,
                    text);
            if (target != null) {
                target.click();
            }
            return target;
        });
    }

    protected static void type(String css, CharSequence... keys) {
        find(css).sendKeys(keys);
    }

    /** Sends keys to whatever has the focus. {@code Keys.chord} holds modifiers down. */
    protected static void press(CharSequence... keys) {
        browser().switchTo().activeElement().sendKeys(keys);
    }

    protected static void awaitText(String css, String part) {
        await("\"" + part + "\" in " + css, () -> texts(css).stream().anyMatch(text -> text.contains(part)));
    }

    protected static void awaitGone(String css) {
        await("the end of " + css, () -> findAll(css).isEmpty());
    }

    protected static void await(BooleanSupplier condition) {
        await("a condition", condition);
    }

    /** Waits for the download whose name ends so, and takes it out of the folder. */
    protected static byte[] downloaded(String nameEnd) throws IOException {
        Path file = eventually("a download *" + nameEnd, () -> {
            var found = rig.downloads().toFile().listFiles((folder, name) -> name.endsWith(nameEnd));
            return found.length == 0 || found[0].length() == 0 ? null : found[0].toPath();
        });
        byte[] content = Files.readAllBytes(file);
        Files.delete(file);
        return content;
    }

    protected static void resize(int width, int height) {
        browser()
                .executeCdpCommand(
                        "Emulation.setDeviceMetricsOverride",
                        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** With {@code -Dquern.screenshots=true}, writes NAME.png and NAME-dark.png to target/screenshots. */
    protected static void screenshot(String name) {
        if (Boolean.getBoolean("quern.screenshots")) {
            capture(name);
            preferScheme("dark");
            capture(name + "-dark");
            preferScheme("light");
        }
    }

    /** Sets what the system is said to prefer: {@code light} or {@code dark}. */
    protected static void preferScheme(String scheme) {
        List<Map<String, String>> features = List.of(
                Map.of("name", "prefers-color-scheme", "value", scheme),
                Map.of("name", "prefers-reduced-motion", "value", "reduce"));
        browser().executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", features));
    }

    private static Path capture(String name) {
        script("for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)");
        try {
            Path file =
                    Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png");
            return Files.write(file, browser().getScreenshotAs(OutputType.BYTES));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void await(String what, BooleanSupplier condition) {
        eventually(what, () -> condition.getAsBoolean() ? true : null);
    }

    private static <T> T eventually(String what, Supplier<T> attempt) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        RuntimeException obstacle = null;
        while (System.nanoTime() < deadline) {
            try {
                T result = attempt.get();
                if (result != null) {
                    return result;
                }
            } catch (StaleElementReferenceException | ElementNotInteractableException redrawn) {
                obstacle = redrawn;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(25));
        }
        throw new AssertionError(
                "Waited in vain for %s. %s shows: %s".formatted(what, capture("failure"), texts("body")), obstacle);
    }
}
