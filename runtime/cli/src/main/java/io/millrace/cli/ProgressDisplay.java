package io.millrace.cli;

import io.millrace.engine.LegReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows loads as a bar on a terminal, and as a line every few seconds elsewhere. */
final class ProgressDisplay implements AutoCloseable {
    private static final Duration BAR_INTERVAL = Duration.ofMillis(500);
    private static final Duration LINE_INTERVAL = Duration.ofSeconds(5);

    private final Supplier<List<LegReport>> reports;
    private final boolean terminal = Terminal.drawsBars();
    private Instant shown = Instant.now();
    private @Nullable ProgressBar bar;

    ProgressDisplay(Supplier<List<LegReport>> reports) {
        this.reports = reports;
    }

    /** May be called as often as is convenient. */
    void update() {
        if (shown.plus(terminal ? BAR_INTERVAL : LINE_INTERVAL).isBefore(Instant.now())) {
            shown = Instant.now();
            LoadProgress.of(reports.get()).ifPresentOrElse(this::show, this::close);
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }

    private void show(LoadProgress load) {
        if (!terminal) {
            Terminal.warn("Loading: " + load);
            return;
        }
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Loading")
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUnit(" rows", 1)
                    .setUpdateIntervalMillis((int) BAR_INTERVAL.toMillis())
                    .clearDisplayOnFinish()
                    .build();
        }
        bar.maxHint(Math.max(1, load.estimatedRows())).stepTo(load.rows());
    }
}
