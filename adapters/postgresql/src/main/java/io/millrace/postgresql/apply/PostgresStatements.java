package io.millrace.postgresql.apply;

import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.fit.Types;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.postgresql.Postgres;
import io.millrace.postgresql.Sql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's DDL, and its types for the portable ones. */
final class PostgresStatements implements Statements {
    private static final int LONGEST_VARCHAR = 10_485_760;
    private static final int MOST_DIGITS = 1000;
    private static final int MICROSECONDS = 6;
    // Their input functions round or cut without a word, and no portable type describes their bounds.
    private static final Pattern LOSSY = Pattern.compile(".*\\(.*\\[]|interval .*|money(\\[])?|name(\\[])?|\"char\".*");

    @Override
    public String table(TableName table) {
        return Sql.table(table);
    }

    @Override
    public String identifier(String name) {
        return Sql.identifier(name);
    }

    /** The driver would make a function's call of the standard escape. */
    @Override
    public String call(TableName procedure, int arguments) {
        return "CALL " + table(procedure) + "(" + String.join(", ", Collections.nCopies(arguments, "?")) + ")";
    }

    /** Text of no type takes that of the procedure's parameter. */
    @Override
    public void bindArgument(PreparedStatement statement, int index, Kind kind, @Nullable String text)
            throws SQLException {
        statement.setObject(
                index,
                kind == Kind.BYTES && text != null
                        ? "\\x" + HexFormat.of().formatHex(Base64.getDecoder().decode(text))
                        : text,
                java.sql.Types.OTHER);
    }

    @Override
    public String rowsOf(TargetTable table) {
        return ownRows(table);
    }

    /** A table that others inherit from has rows of its own; a partitioned one has only its partitions'. */
    static String ownRows(TargetTable table) {
        return (table.partitioned() ? "" : "ONLY ") + Sql.table(table.name());
    }

    @Override
    public boolean speaks(Table source) {
        return Postgres.DIALECT.equals(source.dialect());
    }

    @Override
    public String type(Table source, Column column) {
        String nativeType = column.nativeType();
        if (nativeType != null && speaks(source)) {
            return nativeType;
        }
        Integer precision = column.type().precision();
        String fraction = precision == null || precision > MICROSECONDS ? "" : "(" + precision + ")";
        return switch (column.kind()) {
            case BOOLEAN -> "boolean";
            case INT16 -> "smallint";
            case INT32 -> "integer";
            case INT64 -> "bigint";
            case DECIMAL ->
                decimal(precision, Objects.requireNonNullElse(column.type().scale(), 0));
            case FLOAT32 -> "real";
            case FLOAT64 -> "double precision";
            case TEXT ->
                precision == null || precision < 1 || precision > LONGEST_VARCHAR
                        ? "text"
                        : "character varying(" + precision + ")";
            case BYTES -> "bytea";
            case DATE -> "date";
            case TIME -> "time" + fraction + " without time zone";
            case TIMETZ -> "time" + fraction + " with time zone";
            case TIMESTAMP -> "timestamp" + fraction + " without time zone";
            case TIMESTAMPTZ -> "timestamp" + fraction + " with time zone";
            case INTERVAL -> "interval";
            case UUID -> "uuid";
            case JSON -> "json";
            case XML -> "xml";
            case NATIVE -> "text";
        };
    }

    @Override
    public boolean takes(TargetColumn target, Table source, Column column) {
        if (column.kind() == Kind.BOOLEAN && Types.isNumber(target.type().kind())) {
            return false;
        }
        return target.declared().equals(type(source, column))
                || !LOSSY.matcher(target.declared()).matches()
                || (target.base().equals("money") && column.kind() != Kind.NATIVE);
    }

    @Override
    public String literal(Kind kind, String value) {
        if (kind == Kind.BYTES) {
            return "decode(" + Sql.literal(value) + ", 'base64')";
        }
        return Sql.literal(Eras.hasYear(kind) ? Eras.toPostgres(value) : value);
    }

    @Override
    public List<String> widenType(TargetTable table, String column, String type) {
        return List.of(alter(table.name(), column) + " TYPE " + type);
    }

    @Override
    public List<String> replaceType(TargetTable table, String column, String type) {
        String block = """
                BEGIN %1$s TYPE %2$s USING %3$s::text::%2$s;
                EXCEPTION WHEN data_exception OR integrity_constraint_violation
                THEN %1$s DROP NOT NULL; %1$s TYPE %2$s USING NULL; END""";
        return List.of("DO " + Sql.literal(block.formatted(alter(table.name(), column), type, Sql.identifier(column))));
    }

    @Override
    public Optional<String> addCounter(TargetTable table, TargetColumn column) {
        return !column.nullable() && Set.of("smallint", "integer", "bigint").contains(column.declared())
                ? Optional.of("ALTER TABLE " + table(table.name()) + " ALTER " + identifier(column.name())
                        + " ADD GENERATED BY DEFAULT AS IDENTITY")
                : Optional.empty();
    }

    @Override
    public List<String> dropNotNull(TargetTable table, String column) {
        return List.of(alter(table.name(), column) + " DROP NOT NULL");
    }

    @Override
    public List<String> addColumn(TableName table, String definition, String column, @Nullable String fill) {
        String add = "ALTER TABLE " + table(table) + " ADD COLUMN " + definition;
        return fill == null ? List.of(add) : List.of(add + " DEFAULT " + fill, alter(table, column) + " DROP DEFAULT");
    }

    @Override
    public List<String> storeUncompressed(TableName table, String column) {
        return List.of(alter(table, column) + " SET STORAGE EXTERNAL");
    }

    // A row's new version needs no index entry if it fits in the same page.
    @Override
    public List<String> leaveRoomForUpdates(TableName table) {
        return List.of("ALTER TABLE " + Sql.table(table) + " SET (fillfactor = 40)");
    }

    private static String alter(TableName table, String column) {
        return "ALTER TABLE " + Sql.table(table) + " ALTER COLUMN " + Sql.identifier(column);
    }

    private static String decimal(@Nullable Integer precision, int scale) {
        return precision == null || precision > MOST_DIGITS || scale < 0 || scale > precision
                ? "numeric"
                : "numeric(" + precision + "," + scale + ")";
    }
}
