package io.millrace.duckdb;

import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.standard.StandardCatalog;
import io.millrace.model.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads DuckDB's catalog functions, as its driver's metadata and its information schema take many times as long. Each
 * call of one reads the whole catalog, whatever its conditions. DuckDB has no rights, and ignores the letter case of names.
 */
final class DuckDbCatalog extends StandardCatalog {
    private static final String SEPARATOR = "\u001f";
    private static final String TABLES = """
            SELECT schema_name AS table_schem, table_name, sql AS definition FROM duckdb_tables()
            WHERE database_name = current_database() AND lower(table_name) = lower(?)
            """;
    private static final String CONSTRAINTS = """
            SELECT table_name, referenced_table, constraint_type, array_to_string(constraint_column_names, chr(31)) AS parts
            FROM duckdb_constraints()
            WHERE database_name = current_database() AND schema_name = ? AND ? IN (table_name, referenced_table)
              AND constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
            """;
    private static final String INDEXES = """
            SELECT is_unique, expressions FROM duckdb_indexes()
            WHERE database_name = current_database() AND schema_name = ? AND table_name = ?
            """;

    private final DuckDbStatements sql;

    DuckDbCatalog(Connection connection, DuckDbStatements sql) throws SQLException {
        super(connection, sql, false);
        this.sql = sql;
    }

    @Override
    protected boolean ignoresCase() {
        return true;
    }

    @Override
    public List<String> formerHomes(String table) throws SQLException {
        return schemasHolding(table);
    }

    @Override
    protected List<Map<String, String>> named(String schema, String name) throws SQLException {
        return query(TABLES, name);
    }

    @Override
    public Optional<TargetTable> describe(TableName wanted) throws SQLException {
        for (Map<String, String> row : named(wanted.schema(), wanted.name())) {
            TableName table = new TableName(text(row, "TABLE_SCHEM"), text(row, "TABLE_NAME"));
            if (table.schema().equalsIgnoreCase(wanted.schema()) && table.name().equalsIgnoreCase(wanted.name())) {
                return Optional.of(describe(table, text(row, "DEFINITION")));
            }
        }
        return Optional.empty();
    }

    private TargetTable describe(TableName table, String definition) throws SQLException {
        List<TargetTable.Index> indexes = new ArrayList<>();
        Set<TargetTable.ForeignKey> references = new LinkedHashSet<>();
        for (Map<String, String> row : query(CONSTRAINTS, table.schema(), table.name())) {
            String type = text(row, "CONSTRAINT_TYPE");
            if (type.equals("FOREIGN KEY")) {
                references.add(new TargetTable.ForeignKey(
                        new TableName(table.schema(), text(row, "TABLE_NAME")),
                        new TableName(table.schema(), text(row, "REFERENCED_TABLE")),
                        List.of(),
                        false,
                        true));
            } else {
                indexes.add(new TargetTable.Index(
                        List.of(text(row, "PARTS").split(SEPARATOR, -1)), true, false, type.equals("PRIMARY KEY")));
            }
        }
        for (Map<String, String> row : query(INDEXES, table.schema(), table.name())) {
            // Such as [id, '"Name"']. What is no column's name matches no key.
            List<String> parts = List.of(
                    text(row, "EXPRESSIONS").replaceAll("[\\[\\]'\"]", "").split(", ", -1));
            indexes.add(new TargetTable.Index(parts, text(row, "IS_UNIQUE").equals("true"), false, false));
        }
        return new TargetTable(table, columns(table, definition), indexes, List.copyOf(references), List.of(), false);
    }

    private List<TargetColumn> columns(TableName table, String definition) throws SQLException {
        List<TargetColumn> columns = new ArrayList<>();
        for (Map<String, String> row : query("DESCRIBE " + sql.table(table))) {
            String name = text(row, "COLUMN_NAME");
            String declared = text(row, "COLUMN_TYPE");
            boolean nullable = text(row, "NULL").equals("YES");
            boolean generated = Stream.of("(" + name, ", " + name, sql.identifier(name))
                    .anyMatch(start -> definition.contains(start + " " + declared + " GENERATED ALWAYS"));
            columns.add(new TargetColumn(
                    name,
                    DuckDbTypes.portable(declared),
                    declared,
                    declared,
                    nullable,
                    !nullable && !row.containsKey("DEFAULT"),
                    generated ? TargetColumn.Filling.GENERATED : TargetColumn.Filling.WRITTEN));
        }
        return columns;
    }
}
