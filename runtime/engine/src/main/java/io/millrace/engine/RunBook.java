package io.millrace.engine;

import io.millrace.configfile.operations.Job;
import io.millrace.state.Board;
import io.millrace.stored.StoredFormat;
import org.jspecify.annotations.Nullable;

/**
 * Where a job stands, as the board keeps it.
 *
 * @param servedMillis times of the timetable up to this one have had their run
 * @param last how the last run ended; null before the first has, and during a run
 * @param actionsDone how many of the last run's actions have been carried out
 */
record RunBook(long servedMillis, Stage stage, @Nullable RunOutcome last, int actionsDone) {
    static final StoredFormat<RunBook> FORMAT = new StoredFormat<>("record of runs", 1, RunBook.class);

    static final String ASKED = "{\"format\":1}";

    enum Stage {
        WAITING,
        RUNNING,
        ACTING
    }

    static String name(Job job) {
        return Board.name("runs", job.name());
    }

    /** Where a request for a run is left, by any process. */
    static String request(String job) {
        return Board.name("starts", job);
    }

    RunBook ended(RunOutcome outcome) {
        return new RunBook(servedMillis, Stage.ACTING, outcome, 0);
    }

    RunBook acted() {
        return new RunBook(servedMillis, stage, last, actionsDone + 1);
    }

    RunBook closed() {
        return new RunBook(servedMillis, Stage.WAITING, last, 0);
    }
}
