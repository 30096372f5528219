package io.millrace.cli;

import io.millrace.compare.CompareEvent;
import java.time.Duration;
import java.time.Instant;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a comparison as a bar on a terminal, and as a line every few seconds elsewhere. */
final class CompareProgress implements AutoCloseable {
    private static final Duration LINE_INTERVAL = Duration.ofSeconds(5);

    private final String pipeline;
    private final boolean terminal = Terminal.drawsBars();
    private Instant shown = Instant.now();
    private @Nullable ProgressBar bar;

    CompareProgress(String pipeline) {
        this.pipeline = pipeline;
    }

    void show(CompareEvent.Progress progress) {
        String doing = Terminal.harmless(progress.doing())
                + (progress.rows() == 0 ? "" : ", " + Terminal.count(progress.rows(), "row") + " read");
        String leg = pipeline + "/" + progress.target();
        if (terminal) {
            if (bar == null) {
                bar = new ProgressBarBuilder()
                        .setTaskName(leg)
                        .setStyle(ProgressBarStyle.ASCII)
                        .hideEta()
                        .clearDisplayOnFinish()
                        .build();
            }
            bar.maxHint(Math.max(1, progress.tables()))
                    .stepTo(progress.tablesDone())
                    .setExtraMessage(doing);
        } else if (shown.plus(LINE_INTERVAL).isBefore(Instant.now())) {
            shown = Instant.now();
            Terminal.warn(leg + ": " + doing + " (" + progress.tablesDone() + " of "
                    + Terminal.count(progress.tables(), "table") + " done)");
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
