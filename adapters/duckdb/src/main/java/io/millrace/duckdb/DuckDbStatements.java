package io.millrace.duckdb;

import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.standard.StandardStatements;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** DuckDB's DDL. */
final class DuckDbStatements extends StandardStatements {
    private static final String SPARE = "millrace_rebuilt";

    private final String database;

    DuckDbStatements(Connection connection) throws SQLException {
        super(new DuckDbTypes(), connection.getMetaData());
        this.database = connection.getCatalog();
    }

    // The file's name is the database's. A schema of the same name would be ambiguous.
    @Override
    public String table(TableName table) {
        return (database.equalsIgnoreCase(table.schema()) ? identifier(database) + "." : "") + super.table(table);
    }

    @Override
    protected boolean namesKeys() {
        return false;
    }

    @Override
    public List<String> createSchema(String schema) {
        return List.of("CREATE SCHEMA IF NOT EXISTS " + identifier(schema));
    }

    @Override
    public boolean altersInTransactions() {
        return true;
    }

    // Its joins scan columns, and it refuses to change a column's type in a table that has an index.
    @Override
    public boolean gainsByIndexes() {
        return false;
    }

    @Override
    protected String constant(Kind kind, String value) {
        return kind == Kind.BYTES ? "from_base64(" + quoted(value) + ")" : quoted(value);
    }

    @Override
    public List<String> widenType(TargetTable table, String column, String type) {
        return convert(table, column, type, "CAST");
    }

    @Override
    public List<String> replaceType(TargetTable table, String column, String type) {
        return convert(table, column, type, "TRY_CAST");
    }

    @Override
    public List<String> replaceKey(TargetTable table, Optional<String> constraint, List<String> key) {
        return rebuild(table, "*", key);
    }

    @Override
    public String limit(String query, int rows) {
        return query + " LIMIT " + rows;
    }

    @Override
    public DuckDbCodec codec(TargetColumn column, ColumnType type) {
        return new DuckDbCodec(column, type, types());
    }

    private List<String> convert(TargetTable table, String column, String type, String cast) {
        String converted = cast + "(" + identifier(column) + " AS " + type + ")";
        return table.primaryKey().contains(column)
                ? rebuild(table, "* REPLACE (" + converted + " AS " + identifier(column) + ")", table.primaryKey())
                : List.of(alter(table.name(), column) + " TYPE " + type + " USING " + converted);
    }

    /** DuckDB can neither drop a primary key nor alter its columns. */
    private List<String> rebuild(TargetTable table, String columns, List<String> key) {
        String name = table(table.name());
        String spare = table(new TableName(table.name().schema(), SPARE));
        List<String> statements = new ArrayList<>(List.of(
                "CREATE TABLE " + spare + " AS SELECT " + columns + " FROM " + name,
                "DROP TABLE " + name,
                "ALTER TABLE " + spare + " RENAME TO " + identifier(table.name().name())));
        statements.addAll(
                key.isEmpty()
                        ? List.of()
                        : List.of("ALTER TABLE " + name + " ADD PRIMARY KEY (" + identifiers(key) + ")"));
        return statements;
    }
}
