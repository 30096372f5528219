package io.millrace.cli;

import io.millrace.cli.demo.DropScene;
import io.millrace.cli.demo.Scene;
import io.millrace.cli.demo.ShopScene;
import io.millrace.configfile.Config;
import io.millrace.configfile.ConfigFile;
import io.millrace.console.ShownChange;
import io.millrace.engine.CatchUp;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.Scheduler;
import io.millrace.leg.Leg;
import io.millrace.model.Batch;
import io.millrace.postgresql.local.PostgresInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Runs a live pipeline on throwaway data, with nothing to configure.")
final class DemoCommand implements Callable<Integer> {
    private static final Duration PACE = Duration.ofMillis(700);

    @Option(names = "--seconds", paramLabel = "N", description = "Ends after this long instead of at Ctrl-C.")
    long seconds = Integer.MAX_VALUE;

    @Override
    public Integer call() throws Exception {
        StopSignal.listen();
        Path directory = Files.createTempDirectory("millrace-demo");
        List<Scene> scenes = new ArrayList<>();
        try {
            if (PostgresInstallation.anyInstalled()) {
                scenes.add(new ShopScene());
            } else {
                Terminal.say("PostgreSQL is not installed, so this shows file drops only.\n");
            }
            scenes.add(new DropScene(directory));
            String text = "connections:\n" + lines(scenes, Scene::connections) + "pipelines:\n"
                    + lines(scenes, Scene::pipeline);
            Path file = Files.writeString(directory.resolve("millrace.yaml"), text);
            Terminal.say("This is the whole config, in " + file + ":\n\n" + text.indent(4));
            Map<String, String> environment = new HashMap<>();
            scenes.forEach(scene -> environment.putAll(scene.environment()));
            Config config = ConfigFile.read(file, environment);
            try {
                return run(config, scenes);
            } finally {
                config.broker().close();
            }
        } finally {
            scenes.forEach(Scene::close);
            FileSystemUtils.deleteRecursively(directory);
            Terminal.say("The throwaway data has been removed.");
        }
    }

    private int run(Config config, List<Scene> scenes) throws Exception {
        Engine engine = new Engine(config, LegIds.pick(config, List.of()));
        for (Leg leg : engine.legs()) {
            if (!engine.heads().contains(leg)) {
                leg.watch(batch -> show(leg, batch));
            }
        }
        try (Application application = new Application(engine, Scheduler.Mode.SERVICE)) {
            // This token guards only throwaway data.
            application.host().consoleLink().ifPresent(link -> Terminal.say("Console: " + link.reveal()));
            Terminal.say("Each line below is a change that has been committed in a target. Ctrl-C ends the demo.\n");
            Instant end = Instant.now().plusSeconds(seconds);
            do {
                if (StopSignal.await(PACE)) {
                    return Main.SUCCESS;
                }
                for (Scene scene : scenes) {
                    scene.act();
                }
            } while (Instant.now().isBefore(end));
            CatchUp catchUp = engine.catchUp(Instant.now());
            while (!catchUp.finished()) {
                if (StopSignal.await(PACE)) {
                    return Main.SUCCESS;
                }
            }
        }
        boolean equal = true;
        for (Scene scene : scenes) {
            equal &= scene.targetEqualsSource();
        }
        Terminal.say(equal ? "\nEach target equals its source." : "\nA target differs from its source.");
        return equal ? Main.SUCCESS : Main.PROBLEM;
    }

    private static String lines(List<Scene> scenes, Function<Scene, String> part) {
        return scenes.stream().map(part).collect(Collectors.joining()).indent(2);
    }

    private static void show(Leg leg, Batch batch) {
        ShownChange.allOf(leg.id(), batch, List.of(), change -> Terminal.say(ChangeLine.of(change)));
    }
}
