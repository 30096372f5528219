package io.millrace.mysql.apply;

import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.standard.StandardStatements;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.mysql.MySql;
import io.millrace.mysql.Quoting;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The DDL of MySQL and MariaDB. */
final class MySqlStatements extends StandardStatements {
    /** The comment on the tables that Millrace makes. */
    static final String MARK = "Made by Millrace";

    private static final Pattern LARGE = Pattern.compile(" (\\w*(text|blob)|json)\\b");
    private static final Pattern SIZED = Pattern.compile("(float|double)\\(.*");

    private final Connection connection;
    private final Set<List<Object>> freed = new HashSet<>();

    MySqlStatements(Connection connection, MySqlTypes types) throws SQLException {
        super(types, connection.getMetaData());
        this.connection = connection;
    }

    @Override
    public boolean speaks(Table source) {
        return MySql.DIALECT.equals(source.dialect());
    }

    @Override
    public String type(Table source, Column column) {
        String own = column.nativeType();
        boolean unindexable =
                own != null && own.endsWith("blob") && source.key().contains(column.name());
        return own != null && speaks(source) && !unindexable ? own : super.type(source, column);
    }

    /** FLOAT(m,d) rounds to its decimals. */
    @Override
    public boolean takes(TargetColumn target, Table source, Column column) {
        return (speaks(source) && column.kind() == target.type().kind())
                || (super.takes(target, source, column)
                        && !SIZED.matcher(target.declared()).matches());
    }

    @Override
    public String createTable(TableName table, List<String> definitions, List<String> key) {
        return super.createTable(table, definitions, key) + " ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT "
                + Quoting.literal(MARK);
    }

    @Override
    protected boolean namesKeys() {
        return false;
    }

    @Override
    public List<String> createSchema(String schema) {
        return List.of("CREATE DATABASE IF NOT EXISTS " + identifier(schema));
    }

    @Override
    protected String constant(Kind kind, String value) {
        return MySqlCodec.append(new StringBuilder(), kind, value).toString();
    }

    @Override
    public List<String> widenType(TargetTable table, String column, String type) {
        boolean nullable = table.column(column).orElseThrow().nullable() || freed.contains(List.of(table, column));
        return List.of(alter(table) + modify(table, column, type, nullable));
    }

    @Override
    public Optional<String> moveCounter(TargetTable table, long next) {
        return Optional.of("ALTER TABLE " + table(table.name()) + " AUTO_INCREMENT = " + next);
    }

    @Override
    public List<String> dropNotNull(TargetTable table, String column) {
        // The statement that widens the column next must not undo this.
        freed.add(List.of(table, column));
        return List.of(alter(table)
                + modify(table, column, table.column(column).orElseThrow().declared(), true));
    }

    @Override
    protected List<String> withDefault(TableName table, String definition, String column, String fill) {
        // MySQL takes a large object's default only as an expression, and only MODIFY removes that.
        boolean large =
                LARGE.matcher(definition.substring(identifier(column).length())).lookingAt();
        return List.of(
                add(table, definition) + " DEFAULT " + (large ? "(" + fill + ")" : fill),
                "ALTER TABLE " + table(table) + " MODIFY " + definition);
    }

    @Override
    public List<String> replaceKey(TargetTable table, Optional<String> constraint, List<String> key) {
        List<String> clauses = new ArrayList<>(constraint.isPresent() ? List.of("DROP PRIMARY KEY") : List.of());
        List<TargetColumn> parts =
                key.stream().map(name -> table.column(name).orElseThrow()).toList();
        Table keyed = new Table(
                table.name(),
                parts.stream().map(part -> Column.of(part.name(), part.type())).toList(),
                key);
        for (TargetColumn part : parts) {
            boolean large = part.base().endsWith("text") || part.base().endsWith("blob");
            String type = large ? type(keyed, Column.of(part.name(), part.type())) : part.declared();
            clauses.add(modify(table, part.name(), type, false));
        }
        clauses.addAll(key.isEmpty() ? List.of() : List.of("ADD PRIMARY KEY (" + identifiers(key) + ")"));
        return clauses.isEmpty() ? List.of() : List.of(alter(table) + String.join(", ", clauses));
    }

    @Override
    public String limit(String query, int rows) {
        return query + " LIMIT " + rows;
    }

    @Override
    public Optional<String> oneRow(String statement) {
        return Optional.of(limit(statement, 1));
    }

    @Override
    public String equal(TargetColumn column, String one, String other) {
        Kind kind = column.type().kind();
        return kind == Kind.TEXT || kind == Kind.JSON ? bytesOf(one) + " = " + bytesOf(other) : one + " = " + other;
    }

    @Override
    public MySqlCodec codec(TargetColumn column, ColumnType type) {
        return new MySqlCodec(column, type, types());
    }

    private static String bytesOf(String text) {
        return "CAST(CONVERT(" + text + " USING utf8mb4) AS BINARY)";
    }

    private String alter(TargetTable table) {
        return "ALTER TABLE " + table(table.name()) + " ";
    }

    private String modify(TargetTable table, String column, String type, boolean nullable) {
        return "MODIFY " + identifier(column) + " " + type + (nullable ? " NULL" : " NOT NULL")
                + attributes(table, column);
    }

    /** The column's default, comment and the like, which MODIFY drops unless it repeats them. */
    private String attributes(TargetTable table, String column) {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SHOW CREATE TABLE " + table(table.name()))) {
            row.next();
            Matcher line = Pattern.compile("(?m)^  " + Pattern.quote(identifier(column))
                            + " (?:'[^']*+'|[^'\\n])*?( (?:DEFAULT|AUTO_INCREMENT|ON UPDATE|COMMENT|CHECK)\\b.*?),?$")
                    .matcher(row.getString(2));
            return line.find() ? line.group(1).replaceFirst("^ DEFAULT NULL", "") : "";
        } catch (SQLException e) {
            throw Problem.passing(
                            "database-busy",
                            "could not read the definition of table " + table.name() + ": " + e.getMessage(),
                            "If this goes on, look at the server's log.")
                    .exception(e);
        }
    }
}
