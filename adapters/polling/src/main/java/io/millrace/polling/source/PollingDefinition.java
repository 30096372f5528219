package io.millrace.polling.source;

import io.millrace.config.SourceDefinition;
import io.millrace.jdbc.dialect.FirstRows;
import io.millrace.jdbc.reading.DatabaseRows;
import io.millrace.jdbc.reading.TableRows;
import io.millrace.leg.Source;
import io.millrace.model.Change;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.reading.SourceRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A source that needs no log, as the commands see it. */
public final class PollingDefinition implements SourceDefinition {
    private final Capture capture;
    private final Method method;

    @FunctionalInterface
    private interface Question<T> {
        T ask(SourceDatabase database) throws SQLException;
    }

    public PollingDefinition(Capture capture, Method method) {
        this.capture = capture;
        this.method = method;
    }

    @Override
    public Source source() {
        return new PollingSource(capture, method, this::requireFirstRun);
    }

    @Override
    public boolean exact() {
        return method.exact();
    }

    @Override
    public boolean unordered() {
        return method.unordered();
    }

    @Override
    public boolean canLoad() {
        return true;
    }

    @Override
    public List<Problem> obstaclesToStartingAnew() {
        return check();
    }

    @Override
    public List<Table> tables() {
        return ask("read the tables", this::capturable).stream()
                .map(SourceTable::shape)
                .toList();
    }

    @Override
    public List<Change> firstRows(Table table, int count) {
        return FirstRows.of(capture.connection(), table, method.filter(table.name()), count);
    }

    @Override
    public Optional<SourceRows> rows() {
        return method.followsTables()
                ? DatabaseRows.open(
                        capture.connection(),
                        table -> new TableRows.Choice(Map.of(), method.filter(table.name()), method.existence(table)))
                : Optional.empty();
    }

    @Override
    public List<Problem> check() {
        return ask("check the source", database -> {
            Survey survey = Survey.of(database, capture, method, table -> false);
            return Stream.concat(survey.problems().stream(), method.checkAll(database, survey.tables()).stream())
                    .distinct()
                    .toList();
        });
    }

    @Override
    public Function<TableName, List<Problem>> checkOldRows() {
        return table -> method.hasOldRows()
                ? List.of()
                : List.of(Problem.lasting(
                        "no-old-rows",
                        "a source of type " + method.name() + " does not tell a row's old values",
                        "Use a source of type trigger or log."));
    }

    @Override
    public List<Problem> advise() {
        return ask("check the source", database -> method.advise(database, capturable(database)));
    }

    @Override
    public List<String> plan() {
        return ask("plan the capture", database -> method.plan(database, capturable(database)));
    }

    @Override
    public Map<String, String> shaping() {
        Map<String, String> shaping = new HashMap<>(method.shaping());
        shaping.put("source type", method.name());
        return shaping;
    }

    @Override
    public String describe() {
        return method.name() + " of " + capture.connection().describe();
    }

    @Override
    public List<String> remove() {
        List<String> lines = new ArrayList<>(ask("remove the capture", database -> {
            List<String> dropped = method.remove(database);
            database.commit();
            return dropped;
        }));
        lines.addAll(capture.removeVault());
        if (Files.isDirectory(capture.directory())) {
            try (Stream<Path> files = Files.list(capture.directory())) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
                Files.delete(capture.directory());
            } catch (IOException e) {
                throw capture.failure(e);
            }
            lines.add("directory " + capture.directory());
        }
        return lines;
    }

    private void requireFirstRun() {
        Optional<String> traces = ask("look for an earlier run", method::traces);
        if (traces.isPresent()) {
            throw Problem.lasting(
                            "earlier-run",
                            traces.get() + " shows an earlier run of this pipeline, but its bookmark is missing",
                            "Restore the state directory, or give the pipeline another name if that run is someone"
                                    + " else's. To start anew, use 'millrace remove' and then 'millrace run'.")
                    .exception();
        }
        ProblemException.throwIfAny(check());
    }

    private List<SourceTable> capturable(SourceDatabase database) throws SQLException {
        return Survey.of(database, capture, method, table -> true).tables();
    }

    private <T> T ask(String doing, Question<T> question) {
        SourceDatabase database = capture.connect();
        try (database) {
            return question.ask(database);
        } catch (SQLException e) {
            throw database.session().failure(doing, e);
        }
    }
}
