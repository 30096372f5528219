package io.millrace.bench.contenders;

import io.millrace.bench.harness.Running;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A contender that is one program, or several piped together. What they print goes to a log file. */
final class Processes implements Running {
    private final List<Process> processes;
    private final Path log;
    private final int status;
    private final Thread cleanUp;

    Processes(Path log, ProcessBuilder... pipeline) throws IOException {
        this(log, 0, pipeline);
    }

    /** @param status what they must exit with */
    Processes(Path log, int status, ProcessBuilder... pipeline) throws IOException {
        this.status = status;
        this.log = log;
        Files.deleteIfExists(log);
        Redirect toLog = Redirect.appendTo(log.toFile());
        Stream.of(pipeline).forEach(program -> program.redirectError(toLog));
        pipeline[pipeline.length - 1].redirectOutput(toLog);
        List<Process> started = ProcessBuilder.startPipeline(List.of(pipeline));
        processes = started;
        cleanUp = new Thread(() -> started.forEach(Process::destroyForcibly));
        Runtime.getRuntime().addShutdownHook(cleanUp);
    }

    @Override
    public List<Long> processIds() {
        return processes.stream().filter(Process::isAlive).map(Process::pid).toList();
    }

    @Override
    public boolean finished() throws IOException {
        boolean finished = true;
        for (Process process : processes) {
            if (process.isAlive()) {
                finished = false;
            } else if (process.exitValue() != status) {
                throw new IllegalStateException("exit status " + process.exitValue() + ", see " + log.normalize() + "\n"
                        + Files.readString(log));
            }
        }
        return finished;
    }

    /** Asks first, so that a profiler can write its recording. */
    @Override
    public void close() {
        for (Process process : processes) {
            process.destroy();
            process.onExit()
                    .completeOnTimeout(process, 30, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly()
                    .onExit()
                    .join();
        }
        Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
}
