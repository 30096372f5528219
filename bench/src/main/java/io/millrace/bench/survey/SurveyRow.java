package io.millrace.bench.survey;

import io.millrace.bench.harness.Backlog;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Options;
import io.millrace.bench.harness.Rounds;
import io.millrace.bench.harness.Watch;
import io.millrace.bench.report.Goal;
import io.millrace.bench.report.Measure;
import io.millrace.bench.report.Report;
import io.millrace.bench.report.Sample;
import io.millrace.bench.rows.Row;
import io.millrace.bench.survey.Inlet.Sees;
import io.millrace.bench.workloads.Scripted;
import io.millrace.jdbc.local.ScratchDatabase;
import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalMySql;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times {@code run --until-idle} on the {@code visits} workload for each of the {@link Cases}. Runs once, as some use up their source. */
public final class SurveyRow implements Row {
    private static final String CHANGES =
            "SELECT n_tup_ins + n_tup_upd + n_tup_del FROM pg_stat_user_tables WHERE relname = 'visits'";

    private @Nullable ScratchDatabase mySql;

    @Override
    public String name() {
        return "survey";
    }

    // Triggers fill the log with their own rows, so its readers get a backlog without them.
    @Override
    public void measure(Options options, Report report) throws Exception {
        measure("sources and formats", Cases.sources(), options, report);
        measure(
                "steps and targets",
                Stream.concat(Cases.targets(this::mySql), Cases.steps()),
                options,
                report,
                Cases.steps()
                        .map(step -> new Goal.Ratio(step.name(), Cases.PLAIN, 0.5))
                        .toArray(Goal[]::new));
    }

    private void measure(String title, Stream<Case> offered, Options options, Report report, Goal... goals)
            throws Exception {
        List<Case> cases = options.choose(offered.toArray(Case[]::new));
        if (cases.isEmpty()) {
            return;
        }
        try (Backlog backlog =
                Backlog.write(name(), new Scripted("visits"), options.scale(), List.copyOf(cases), options)) {
            report.add(
                    "Survey of " + title + " on `visits`",
                    Measure.CHANGES_PER_SECOND,
                    Rounds.alternate(1, cases, one -> backlog.replay(one, lane -> time(one, lane))),
                    goals);
        }
    }

    private static Sample time(Case one, Lane lane) throws Exception {
        one.inlet().supply().in(lane);
        long count = Long.parseLong(
                lane.source().value(one.inlet().sees() == Sees.CHANGES ? CHANGES : "SELECT count(*) FROM visits"));
        try (Watch watch = Watch.start(one, lane)) {
            watch.until(
                    "the start of the legs", () -> Files.readString(lane.log()).contains("Console: "));
            watch.begin();
            watch.untilFinished();
            Sample sample = watch.end(count / watch.secondsUntil(Instant.now()));
            one.outlet().collect().in(lane);
            return sample;
        }
    }

    /** The server starts when a case first asks for it, and goes with the JVM. */
    private ScratchDatabase mySql() throws SQLException {
        if (mySql == null) {
            mySql = LocalMySql.create(Flavor.MYSQL, List.of("--innodb-buffer-pool-size=512M"))
                    .createDatabase("main");
        }
        return mySql;
    }
}
