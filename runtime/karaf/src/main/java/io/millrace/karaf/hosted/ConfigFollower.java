package io.millrace.karaf.hosted;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.millrace.configfile.Beans;
import io.millrace.configfile.Config;
import io.millrace.configfile.ConfigFile;
import io.millrace.configfile.Plugins;
import io.millrace.configfile.yaml.YamlFile;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.WrongCallException;
import io.millrace.host.Host;
import io.millrace.karaf.Millrace;
import io.millrace.karaf.Settings;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the newest text of the config file that could be started. One thread calls it. */
final class ConfigFollower {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigFollower.class);
    // Beyond what the config reader takes, so that it is the one to refuse.
    private static final int MOST_BYTES = 4 << 20;

    private final Path file;
    private final Settings settings;
    private @Nullable Text seen;
    private @Nullable Text tried;
    private @Nullable Running running;
    private @Nullable String refusal;

    /** @param bytes one character for each; null if the file cannot be read */
    private record Text(@Nullable String bytes) {}

    private record Running(Text text, Engine engine, Host host) {}

    ConfigFollower(Settings settings) {
        this.file = settings.config();
        this.settings = settings;
    }

    /** To be called every so often. A change counts once two looks agree, since an editor may be halfway through. */
    void look() {
        Text now = read();
        boolean settled = seen == null || now.equals(seen);
        seen = now;
        if (settled && !now.equals(tried)) {
            tried = now;
            refusal = null;
            adopt(now);
        }
    }

    Millrace.Status status() {
        return StatusText.of(running == null ? List.of() : running.engine.reports(), refusal);
    }

    void stop() {
        if (running != null) {
            running.host.close();
            running.engine.config().broker().close();
            running = null;
        }
    }

    private void adopt(Text text) {
        Running former = running;
        try {
            Engine engine = engine(text);
            stop();
            start(text, engine);
            LOG.info("Running {}", file);
        } catch (RuntimeException | Error e) {
            String why = describe(e).replace(settings.anchor() + ":", file + ":");
            if (former != null && running == null) {
                restore(former.text);
            }
            refusal = file + " is not in use. "
                    + (running == null ? "Nothing runs until it is mended." : "The earlier config keeps running.")
                    + "\n" + why;
            LOG.error("{}", refusal);
        }
    }

    private void restore(Text text) {
        try {
            start(text, engine(text));
        } catch (RuntimeException e) {
            LOG.error("The earlier config did not start again\n{}", describe(e));
        }
    }

    private void start(Text text, Engine engine) {
        try {
            running = new Running(text, engine, new Host(engine));
        } catch (RuntimeException e) {
            engine.config().broker().close();
            throw e;
        }
    }

    /** Starts nothing, and connects to nothing. */
    private Engine engine(Text text) {
        String bytes = text.bytes;
        YamlFile.Content content =
                () -> bytes == null ? Files.newInputStream(file) : new ByteArrayInputStream(bytes.getBytes(ISO_8859_1));
        Config config = ConfigFile.read(settings.anchor(), content, System.getenv(), Plugins.installed(), Beans.NONE);
        if (config.stateDirectory().normalize().startsWith(settings.etc())) {
            throw Problem.lasting(
                            "state-in-etc",
                            "the state-directory is in " + settings.etc()
                                    + ", where Karaf would install it as a bundle",
                            "Name a directory elsewhere, or leave the key out.")
                    .exception();
        }
        return new Engine(config, LegIds.pick(config, settings.only()));
    }

    private Text read() {
        try (InputStream in = Files.newInputStream(file)) {
            return new Text(new String(in.readNBytes(MOST_BYTES), ISO_8859_1));
        } catch (IOException e) {
            return new Text(null);
        }
    }

    private static String describe(Throwable failure) {
        LOG.debug("The config was not started", failure);
        return failure instanceof WrongCallException
                ? "millrace.only: " + failure.getMessage() + "."
                : String.valueOf(ProblemException.from(failure).getMessage());
    }
}
