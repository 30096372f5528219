package io.millrace.salesforce.source;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.millrace.expressions.ScopeCondition;
import io.millrace.leg.Source;
import io.millrace.leg.SourceReport;
import io.millrace.model.Change;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.salesforce.rest.Field;
import io.millrace.salesforce.rest.Org;
import io.millrace.salesforce.rest.Queries;
import io.millrace.salesforce.rest.Reply;
import io.millrace.salesforce.rest.Values;
import io.millrace.salesforce.rest.Waits;
import java.io.ByteArrayInputStream;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

/** Reads an object's records through a Bulk API 2.0 query, and resumes inside its results. */
final class BulkLoad {
    private static final int FIRST_PAGE_ROWS = 2000;
    private static final int MOST_PAGE_ROWS = 50_000;
    private static final int PAGE_BYTES = 4 << 20;

    private final Org org;
    private final Subject subject;
    private final Clock clock;
    private final Waits waits = new Waits();
    private final Deque<Row> page = new ArrayDeque<>();
    private Places.Load state;
    private long total = -1;
    private int pageRows = FIRST_PAGE_ROWS;
    private String nextLocator = "";

    BulkLoad(Org org, Subject subject, Clock clock, Places.Load state) {
        this.org = org;
        this.subject = subject;
        this.clock = clock;
        this.state = state;
    }

    Places.Load state() {
        return state;
    }

    SourceReport.TableLoad progress() {
        return new SourceReport.TableLoad(subject.name(), state.rows(), Math.max(0, total), state.read());
    }

    /** Takes one step, and adds the rows that it gave. */
    void read(Gathering out) {
        String job = state.job();
        if (job == null) {
            state = state.at(start(), "", 0, 0, false);
        } else if (total >= 0 || (waits.due() && finished(job))) {
            if (page.isEmpty()) {
                fetch(job);
            }
            emit(job, out);
        }
    }

    private String start() {
        String soql = subject.fields().stream()
                .map(Field::name)
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + subject.name()));
        return org.send(
                        "POST",
                        "jobs/query",
                        Org.JSON.createObjectNode().put("operation", "query").put("query", soql))
                .json(doing())
                .path("id")
                .asText();
    }

    private boolean finished(String job) {
        Reply reply = org.get("jobs/query/" + job);
        // Salesforce keeps results for seven days, and anyone may abort a job.
        JsonNode info = reply.status() == 404 ? null : reply.json(doing());
        if (info == null || info.path("state").asText().equals("Aborted")) {
            state = Places.Load.begun(state.audience(), state.scope());
        } else if (info.path("state").asText().equals("Failed")) {
            throw Problem.lasting(
                            "load-failed",
                            "the bulk query " + job + " of " + subject.name() + " failed: "
                                    + info.path("errorMessage").asText(),
                            "Mend the cause, or name fewer fields. Then run 'millrace refresh'.")
                    .exception();
        } else if (info.path("state").asText().equals("JobComplete")) {
            total = info.path("numberRecordsProcessed").asLong();
        }
        return total >= 0;
    }

    private void fetch(String job) {
        Reply reply = org.getCsv("jobs/query/" + job + "/results?maxRecords=" + (state.skip() + pageRows)
                        + (state.locator().isEmpty() ? "" : "&locator=" + Queries.encode(state.locator())))
                .require(doing());
        String locator = reply.header("Sforce-Locator");
        if (locator.isEmpty()) {
            throw Problem.passing(
                            "salesforce-unavailable",
                            "a page of " + subject.name() + " came without its Sforce-Locator header",
                            "Let any proxy pass Salesforce's headers unchanged.")
                    .exception();
        }
        nextLocator = locator.equals("null") ? "" : locator;
        Iterator<CsvRecord> records = CsvReader.builder()
                .ofCsvRecord(new ByteArrayInputStream(reply.body()))
                .iterator();
        List<String> header = records.hasNext() ? records.next().getFields() : List.of();
        int[] columns = subject.fields().stream()
                .mapToInt(field -> header.indexOf(field.name()))
                .toArray();
        RowBuilder row = new RowBuilder();
        int count = 0;
        while (records.hasNext()) {
            CsvRecord record = records.next();
            if (count++ >= state.skip()) {
                for (int field = 0; field < columns.length; field++) {
                    row.add(Values.canonical(subject.fields().get(field).kind(), record.getField(columns[field])));
                }
                page.add(row.build());
            }
        }
        pageRows = (int) Math.max(1, Math.min(MOST_PAGE_ROWS, (long) PAGE_BYTES * count / (reply.body().length + 1)));
    }

    private void emit(String job, Gathering out) {
        List<Change> rows = new ArrayList<>();
        for (long weight = 0; !page.isEmpty() && rows.size() < out.room() && weight < Source.BATCH_WEIGHT; ) {
            weight += page.element().weight();
            rows.add(new Change.Load(subject.table(), page.remove()));
        }
        List<Change> wanted = wanted(rows);
        if (!wanted.isEmpty()) {
            out.add(new Transaction(job, clock.instant(), job + "/" + state.rows(), 0, true, wanted, state.audience()));
        }
        long read = state.rows() + rows.size();
        state = page.isEmpty()
                ? state.at(job, nextLocator, 0, read, nextLocator.isEmpty())
                : state.at(job, state.locator(), state.skip() + rows.size(), read, false);
    }

    private List<Change> wanted(List<Change> rows) {
        LoadScope scope = state.scope();
        if (scope == null) {
            return rows;
        }
        ScopeCondition condition = new ScopeCondition(scope, subject.table());
        return rows.stream()
                .filter(row -> condition.mayHold(requireNonNull(row.after())))
                .toList();
    }

    private String doing() {
        return "load " + subject.name();
    }
}
