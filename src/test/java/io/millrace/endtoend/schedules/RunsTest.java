package io.millrace.endtoend.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.configfile.Target;
import io.millrace.engine.Boards;
import io.millrace.engine.PauseOrder;
import io.millrace.engine.Pausing;
import io.millrace.engine.RunOutcome;
import io.millrace.engine.Scheduler;
import io.millrace.leg.Bookmark;
import io.millrace.leg.LegState;
import io.millrace.leg.Sink;
import io.millrace.model.Audience;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.LoadBegin;
import io.millrace.model.Reason;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.state.Board;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunsTest extends HostedTestBase {
    private static final String NIGHTLY = "{cron: '0 2 * * *', zone: Europe/Paris}";

    @Test
    void runsAtItsTimeAndOnceForAllThatWereMissed() throws Exception {
        String config = direct(NIGHTLY, "on-completion: " + logging("$MILLRACE_CHANGES $(ls out | wc -l)"));
        drop("in/a.csv", "id,note\n1,first\n");
        start(config);
        awaitRest("notes/out", "2027-03-01T01:00:00Z");
        assertThat(report("notes/out").healthy()).isTrue();
        assertThat(home.resolve("in/a.csv")).exists();

        setClock("2027-03-01T01:00:00Z");
        soon().until(() -> log().equals(List.of("1 1")) && engine.scheduler().idle());
        awaitRest("notes/out", "2027-03-02T01:00:00Z");
        stop();

        drop("in/b.csv", "id,note\n2,second\n3,third\n");
        setClock("2027-03-05T12:00:00Z");
        start(config);
        awaitRest("notes/out", "2027-03-06T01:00:00Z");
        soon().until(engine.scheduler()::idle);
        assertThat(log()).containsExactly("1 1", "2 2");
    }

    @Test
    void takesOnlyItsShareOfFilesInEachRun() throws Exception {
        for (int id = 1; id <= 3; id++) {
            drop("in/" + id + ".csv", "id,note\n" + id + ",x\n");
        }
        start(direct("{until: {files: 2}}", ""));

        assertThat(engine.scheduler().run("notes").changes()).isEqualTo(2);
        assertThat(engine.scheduler().run("notes").changes()).isEqualTo(1);
    }

    @Test
    void outlastsItsNextTimesWhileItWaitsToBeIdleAndThenRunsOnceMore() throws Exception {
        drop("in/a.csv", "id,note\n1,first\n");
        start(direct("{every: 10m, until: {idle: 5h, elapsed: 1h}}", "on-completion: " + logging("$MILLRACE_CHANGES")));
        awaitRest("notes/out", "2027-03-01T00:10:00Z");

        setClock("2027-03-01T00:10:00Z");
        soon().until(() -> report("notes/out").changes() == 1);
        drop("in/b.csv", "id,note\n2,late\n");
        soon().until(() -> report("notes/out").changes() == 2);
        setClock("2027-03-01T01:10:00Z");
        soon().until(() -> log().equals(List.of("2")));

        awaitState("notes/out", LegState.RUNNING);
        assertThat(engine.scheduler().idle()).isFalse();
    }

    @Test
    void tellsOfARunThatFailedAndCompletesNothing() throws Exception {
        drop("in/a.csv", "id,note\n1,one,field,too many\n");
        start(direct("manual", "on-completion: " + logging("completed") + ", on-failure: " + logging("failed")));

        assertThatThrownBy(() -> engine.scheduler().run("notes")).hasMessageContaining("a.csv");

        assertThat(log()).containsExactly("failed");
        soon().until(() -> report("notes/out").problems().stream()
                .anyMatch(problem -> problem.code().equals(RunOutcome.FAILED_CODE)));
    }

    @Test
    void leavesOutTheActionsAfterOneThatFails() throws Exception {
        drop("in/a.csv", "id,note\n1,first\n");
        start(direct(
                "manual",
                "on-completion: [{command: ['false']}, " + logging("published") + "], on-failure: "
                        + logging("failed")));

        assertThatThrownBy(() -> engine.scheduler().run("notes")).hasMessageContaining("on-completion action 1");
        assertThat(log()).containsExactly("failed");
    }

    @Test
    void repeatsAnActionThatTheProcessDidNotOutlive() throws Exception {
        String waits = "{command: [sh, -c, 'echo second >> log; test -e go || exec sleep 60']}";
        String config = direct("manual", "on-completion: [" + logging("first") + ", " + waits + "]");
        drop("in/a.csv", "id,note\n1,first\n");
        start(config, Scheduler.Mode.ONCE);
        soon().until(() -> log().size() == 2);
        stop();

        drop("go", "");
        start(config);
        soon().until(engine.scheduler()::idle);
        assertThat(log()).containsExactly("first", "second", "second");
    }

    @Test
    void putsARunOffWhileItsLegIsPaused() throws Exception {
        drop("in/a.csv", "id,note\n1,first\n");
        start(direct("manual", "on-completion: " + logging("completed")));
        PauseOrder order = new PauseOrder(List.of("notes/out"), false);
        new Pausing(engine, note -> {}).pause(order);

        assertThatThrownBy(() -> engine.scheduler().run("notes")).hasMessageContaining("is paused");
        assertThat(log()).isEmpty();

        new Pausing(engine, note -> {}).resume(order);
        soon().until(() -> log().equals(List.of("completed")));
        assertThat(hardened("out")).contains("first");
    }

    @Test
    void leavesARunToTheProcessThatKeepsTheScheduleAndTakesOverFromIt() throws Exception {
        String config = direct("manual", "on-completion: " + logging("completed"));
        drop("in/a.csv", "id,note\n1,first\n");
        try (Board.Claim unused = Boards.of(read(config)).claim("runs/notes").orElseThrow()) {
            start(config, Scheduler.Mode.ONCE);
            await().during(Duration.ofMillis(300))
                    .until(() -> log().isEmpty() && !engine.scheduler().idle());
        }
        soon().until(engine.scheduler()::idle);
        assertThat(log()).containsExactly("completed");
    }

    @Test
    void leavesOutARunThatAProcessWithOtherStateHasMade() throws Exception {
        String config = direct(NIGHTLY, "on-completion: " + logging("completed"));
        drop("in/a.csv", "id,note\n1,first\n");
        start(config);
        awaitRest("notes/out", "2027-03-01T01:00:00Z");
        // The other process differs only in having a record of runs of its own.
        Board board = Boards.of(engine.config());
        String othersRecord = board.read("runs/notes").orElseThrow();
        setClock("2027-03-01T01:00:00Z");
        soon().until(() -> log().size() == 1 && engine.scheduler().idle());
        stop();

        drop("in/b.csv", "id,note\n2,second\n");
        board.write("runs/notes", othersRecord);
        setClock("2027-03-01T01:00:01Z");
        start(config);
        soon().until(engine.scheduler()::idle);
        awaitRest("notes/out", "2027-03-02T01:00:00Z");
        assertThat(log()).hasSize(1);
        assertThat(hardened("out")).doesNotContain("second");
        stop();

        board.write("runs/notes", othersRecord);
        setClock("2027-03-02T05:00:00Z");
        start(config);
        soon().until(() -> log().size() == 2);
        assertThat(hardened("out")).contains("second");
    }

    @Test
    void completesNoRunOfATargetThatHasOnlyAPartOfALoad() throws Exception {
        drop("in/a.csv", "id,note\n1,first\n");
        start("pipelines: {notes: {source: %s, targets: {out: %s}}}"
                .formatted(drops("in"), files("out", "schedule: manual, on-completion: " + logging("completed"))));
        new Pausing(engine, note -> {}).pause(new PauseOrder(List.of("notes"), true));
        engine.scheduler().run("notes/out");

        // What a capture leaves in the queue when it is paused in a load.
        Table table = new Table(new TableName("", "loaded"), List.of(Column.of("id", Kind.TEXT)), List.of("id"));
        Target target = engine.config().pipelines().get(0).targets().get(0);
        try (Sink queues = engine.config().broker().fanOut("notes", List.of(target.queue()))) {
            Bookmark bookmark = queues.open().orElseThrow();
            queues.commit(
                    List.of(new LoadBegin("load", Reason.REFRESH, List.of(table), Audience.of("out"))), bookmark, null);
        }

        assertThatThrownBy(() -> engine.scheduler().run("notes/out")).hasMessageContaining("only a part of a load");
        assertThat(log()).containsExactly("completed");
    }

    @Test
    void aJobDoesNotWaitForEverForALegThatAnotherProcessHas() throws Exception {
        String config = direct("manual", "on-completion: " + logging("completed"));
        drop("in/a.csv", "id,note\n1,first\n");
        try (Sink others =
                read(config).pipelines().get(0).targets().get(0).definition().sink()) {
            others.open();
            start(config, Scheduler.Mode.ONCE);
            awaitState("notes/out", LegState.STANDBY);
            soon().until(() -> {
                passTime(Duration.ofMinutes(1));
                return engine.scheduler().idle();
            });
        }

        assertThat(engine.scheduler().anyFailed()).isTrue();
        assertThat(log()).isEmpty();
    }

    @Test
    void netsChangesOverTheWholeRunByDefault() throws Exception {
        drop("in/a.csv", "id,note\n1,passing\n");
        start(
                "pipelines: {notes: {source: %s, targets: {out: %s}, schedule: {until: {idle: 1h, rows: 2}}}}"
                        .formatted(drops("in"), files("out", "via: direct, steps: [{net-change: {}}]")),
                Scheduler.Mode.ONCE);
        soon().until(() -> report("notes/out").changes() == 1);
        drop("in/b.csv", "id,note\n1,final\n");

        soon().until(engine.scheduler()::idle);
        assertThat(hardened("out")).contains("final").doesNotContain("passing");
    }

    @Test
    void completesOnceForSeveralSourcesAndStartsTheNext() throws Exception {
        drop("east/a.csv", "id,note\n1,east\n");
        drop("west/a.csv", "id,note\n2,west\n");
        drop("in/a.csv", "id,note\n3,next\n");
        start("""
                pipelines:
                  both:
                    sources: {east: %s, west: %s}
                    schedule: manual
                    on-completion: [%s, {start: next/last}]
                    targets: {out: %s}
                  next:
                    source: %s
                    targets: {last: %s}
                """.formatted(
                        drops("east"),
                        drops("west"),
                        logging("$MILLRACE_PIPELINE $(find out -name \"*.csv\" | wc -l)"),
                        files("out", ""),
                        drops("in"),
                        files("last", "schedule: manual, on-completion: " + logging("$MILLRACE_PIPELINE"))));

        assertThat(engine.scheduler().run("both").changes()).isEqualTo(2);

        soon().until(engine.scheduler()::idle);
        assertThat(log()).containsExactly("both 2", "next/last");
        assertThat(hardened("last")).contains("next");
        assertThat(report("next").state()).isEqualTo(LegState.RUNNING);

        drop("east/b.csv", "id,note\n4,between runs\n");
        new Pausing(engine, note -> {}).pause(new PauseOrder(List.of("both-east/out"), true));
        assertThat(hardened("out")).contains("between runs");
    }

    @Test
    void hardensAndPausesATargetForItsWindowWhileCaptureGoesOn() throws Exception {
        drop("in/a.csv", "id,note\n1,before\n");
        start("pipelines: {notes: {source: %s, targets: {out: %s}}}"
                .formatted(drops("in"), files("out", "schedule: {pause: ['01:00-03:00'], zone: America/New_York}")));
        soon().until(() -> report("notes/out").changes() == 1);

        setClock("2027-03-01T06:00:00Z");
        awaitRest("notes/out", "2027-03-01T08:00:00Z");
        assertThat(hardened("out")).contains("before");
        List<String> notes = new ArrayList<>();
        new Pausing(engine, notes::add).resume(new PauseOrder(List.of("notes/out"), false));
        assertThat(notes).singleElement().asString().contains("pause window");
        drop("in/b.csv", "id,note\n2,during\n");
        soon().until(() -> report("notes").changes() == 2);
        assertThat(report("notes/out").changes()).isEqualTo(1);

        setClock("2027-03-01T08:00:00Z");
        soon().until(() -> report("notes/out").changes() == 2);
    }

    @Test
    void namesEachFaultOfASchedule() {
        Map.of(
                        direct("{cron: '0 0 2 * * *'}", ""), "is no cron expression",
                        direct("{cron: '0 2 * * *', zone: Paris}", ""), "is no time zone",
                        direct("{cron: '0 2 * * *', every: 1h}", ""), "say when in one way",
                        direct("nightly", ""), "is no schedule",
                        direct("{pause: '01:00'}", ""), "is no window",
                        direct("{pause: '01:00-02:00'}", "on-failure: {command: x}"), "follows a run",
                        direct("manual", "on-failure: {notify: ops}"), "no alert named 'ops'",
                        direct("manual", "on-completion: {start: other}"), "starts 'other'",
                        direct("manual", "on-completion: {start: notes}"), "would never end",
                        direct("manual", "on-completion: {start: notes, command: x}"), "does one thing")
                .forEach((config, cause) -> assertThatThrownBy(() -> read(config))
                        .hasMessageContaining("millrace.yaml:1")
                        .hasMessageContaining(cause));
    }

    private static String direct(String schedule, String more) {
        return "pipelines: {notes: {source: %s, targets: {out: %s}, schedule: %s, %s}}"
                .formatted(drops("in"), files("out", "via: direct"), schedule, more);
    }
}
