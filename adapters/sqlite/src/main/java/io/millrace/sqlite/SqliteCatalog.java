package io.millrace.sqlite;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Catalog;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads an SQLite file's tables. It has no schemas and no rights, and ignores the letter case of names. */
final class SqliteCatalog implements Catalog {
    private static final String NAMED = " FROM sqlite_schema WHERE type <> 'trigger' AND name = ? COLLATE NOCASE";
    // A lone INTEGER primary key is the row's id: it has no index, and fills itself.
    private static final String COLUMNS = """
            SELECT name, upper(type), "notnull",
                   dflt_value IS NOT NULL OR (upper(type) = 'INTEGER' AND pk = 1 AND max(pk) OVER () = 1), hidden > 1, pk
            FROM pragma_table_xinfo(?) ORDER BY cid
            """;

    private static final String FOREIGN_KEYS = """
            SELECT DISTINCT child.name, coalesce(parent.name, f."table"),
                f.on_delete NOT IN ('NO ACTION', 'RESTRICT') OR f.on_update NOT IN ('NO ACTION', 'RESTRICT'),
                f.on_delete = 'RESTRICT'
            FROM sqlite_schema child JOIN pragma_foreign_key_list(child.name) f
            LEFT JOIN sqlite_schema parent ON parent.type = 'table' AND parent.name = f."table" COLLATE NOCASE
            WHERE child.type = 'table' AND ? IN (child.name, parent.name)
            """;

    private final Connection connection;
    private final boolean bypasses;

    SqliteCatalog(Connection connection, boolean bypasses) {
        this.bypasses = bypasses;
        this.connection = connection;
    }

    @Override
    public TableName resolve(TableName wanted) throws SQLException {
        List<List<String>> found = query("SELECT name" + NAMED, wanted.name());
        return new TableName("", found.isEmpty() ? wanted.name() : found.get(0).get(0));
    }

    @Override
    public Optional<TargetTable> describe(TableName table) throws SQLException {
        List<List<String>> found = query("SELECT type" + NAMED, table.name());
        if (found.isEmpty()) {
            return Optional.empty();
        }
        if (!found.get(0).get(0).equals("table")) {
            throw Catalog.notATable(table).exception();
        }
        List<TargetColumn> columns = new ArrayList<>();
        SortedMap<Integer, String> key = new TreeMap<>();
        for (List<String> column : query(COLUMNS, table.name())) {
            Affinity affinity = Affinity.of(column.get(1));
            boolean nullable = column.get(2).equals("0");
            columns.add(new TargetColumn(
                    column.get(0),
                    affinity.type(column.get(1)),
                    column.get(1),
                    affinity.name(),
                    nullable,
                    !nullable && column.get(3).equals("0") && column.get(4).equals("0"),
                    column.get(4).equals("0") ? TargetColumn.Filling.WRITTEN : TargetColumn.Filling.GENERATED));
            key.put(Integer.valueOf(column.get(5)), column.get(0));
        }
        List<TargetTable.Trigger> triggers = query(
                        "SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE",
                        table.name())
                .stream()
                .map(trigger -> new TargetTable.Trigger(trigger.get(0), true))
                .toList();
        return Optional.of(new TargetTable(
                table,
                columns,
                indexes(table, List.copyOf(key.tailMap(1).values())),
                bypasses ? List.of() : foreignKeys(table),
                triggers,
                false));
    }

    @Override
    public List<String> schemasHolding(String table) throws SQLException {
        return query("SELECT name" + NAMED, table).isEmpty() ? List.of() : List.of("");
    }

    @Override
    public String homeSchema() {
        return "";
    }

    @Override
    public String howToBypass() {
        return "Millrace leaves SQLite's foreign keys off for a log.";
    }

    /** The statement that made the table, then those that made its indexes and triggers. */
    List<String> definitions(TableName table) throws SQLException {
        return query(
                        "SELECT sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE AND sql IS NOT NULL ORDER BY type <> 'table'",
                        table.name())
                .stream()
                .map(row -> row.get(0))
                .toList();
    }

    // With its columns left unsaid, a parent whose changes cascade gets them one by one, which costs little here.
    private List<TargetTable.ForeignKey> foreignKeys(TableName table) throws SQLException {
        return query(FOREIGN_KEYS, table.name()).stream()
                .map(key -> new TargetTable.ForeignKey(
                        new TableName("", key.get(0)),
                        new TableName("", key.get(1)),
                        List.of(),
                        key.get(2).equals("1"),
                        key.get(3).equals("1")))
                .toList();
    }

    private List<TargetTable.Index> indexes(TableName table, List<String> key) throws SQLException {
        List<TargetTable.Index> indexes = new ArrayList<>();
        if (!key.isEmpty()) {
            indexes.add(new TargetTable.Index(key, true, false, true));
        }
        for (List<String> index : query(
                "SELECT name, \"unique\", partial FROM pragma_index_list(?) WHERE origin <> 'pk'", table.name())) {
            List<String> columns =
                    query("SELECT coalesce(name, '') FROM pragma_index_info(?) ORDER BY seqno", index.get(0)).stream()
                            .map(column -> column.get(0))
                            .toList();
            boolean plain = index.get(2).equals("0") && !columns.contains("");
            indexes.add(new TargetTable.Index(
                    plain ? columns : List.of(), index.get(1).equals("1"), false, false));
        }
        return indexes;
    }

    private List<List<String>> query(String sql, String parameter) throws SQLException {
        return Queries.query(connection, sql, SqliteCatalog::texts, parameter);
    }

    private static List<String> texts(ResultSet result) throws SQLException {
        List<String> row = new ArrayList<>();
        while (row.size() < result.getMetaData().getColumnCount()) {
            row.add(result.getString(row.size() + 1));
        }
        return row;
    }
}
