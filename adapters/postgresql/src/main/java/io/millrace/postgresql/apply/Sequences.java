package io.millrace.postgresql.apply;

import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.Kind;
import io.millrace.postgresql.Sql;
import io.millrace.reading.SourceRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Moves sequences past the values that were written without them. */
final class Sequences {
    // Identity columns own their sequences; other columns name theirs in a default.
    private static final String BEHIND_COLUMNS = """
            SELECT a.attname, s.seqrelid::regclass::text, s.seqincrement > 0,
                   CASE WHEN has_sequence_privilege(s.seqrelid, 'SELECT, USAGE') THEN pg_sequence_last_value(s.seqrelid) ELSE %d END
            FROM pg_attribute a JOIN pg_sequence s ON s.seqrelid IN (
                SELECT objid FROM pg_depend
                WHERE classid = 'pg_class'::regclass AND refobjid = a.attrelid AND refobjsubid = a.attnum
                UNION
                SELECT d.refobjid FROM pg_attrdef f
                JOIN pg_depend d ON d.classid = 'pg_attrdef'::regclass AND d.objid = f.oid
                WHERE f.adrelid = a.attrelid AND f.adnum = a.attnum)
            WHERE a.attrelid = ?::regclass AND NOT a.attisdropped ORDER BY a.attnum
            """.formatted(SourceRows.HIDDEN);
    private static final Set<Kind> COUNTED = Set.of(Kind.INT16, Kind.INT32, Kind.INT64, Kind.DECIMAL);

    private record Sequence(String column, String name, boolean rising, long last) {}

    private Sequences() {}

    static Map<String, Long> counters(Connection connection, TargetTable table) throws SQLException {
        return behind(connection, table).stream()
                .collect(
                        Collectors.toMap(Sequence::column, sequence -> sequence.rising ? sequence.last : 0, Math::max));
    }

    private static List<Sequence> behind(Connection connection, TargetTable table) throws SQLException {
        return Sql.query(
                connection,
                BEHIND_COLUMNS,
                row -> new Sequence(row.getString(1), row.getString(2), row.getBoolean(3), row.getLong(4)),
                Sql.table(table.name()));
    }

    /** @param given by column, a number that a rising sequence is to pass too */
    static List<String> advance(Connection connection, TargetTable table, Map<String, Long> given) throws SQLException {
        List<String> lines = new ArrayList<>();
        String name = Sql.table(table.name());
        for (Sequence sequence : behind(connection, table)) {
            if (COUNTED.contains(
                    table.column(sequence.column).orElseThrow().type().kind())) {
                long floor = sequence.rising ? given.getOrDefault(sequence.column, 0L) : 0;
                String advance =
                        "SELECT setval(%s, t.edge) FROM (SELECT greatest(%s(%s)::bigint, %s) AS edge FROM %s) t, %s s"
                                + " WHERE t.edge %s s.last_value OR (t.edge = s.last_value AND NOT s.is_called)";
                lines.addAll(Sql.query(
                        connection,
                        advance.formatted(
                                Sql.literal(sequence.name),
                                sequence.rising ? "max" : "min",
                                Sql.identifier(sequence.column),
                                floor > 0 ? Long.toString(floor) : "NULL",
                                name,
                                sequence.name,
                                sequence.rising ? ">" : "<"),
                        row -> "sequence " + sequence.name + " is now at " + row.getLong(1)));
            }
        }
        return lines;
    }
}
