package io.millrace.jdbc.standard;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.fit.Fit;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.math.BigDecimal;
import java.sql.DatabaseMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DDL as the SQL standard words it, with a {@link TypeMap}'s types. */
public class StandardStatements implements RowSyntax {
    static final String KEY_PREFIX = "millrace_key_";

    private static final Pattern LOWER_CASE = Pattern.compile("[a-z][a-z0-9_]*");

    private final TypeMap types;
    private final String quote;
    private final boolean upperCases;

    public StandardStatements(TypeMap types, DatabaseMetaData database) throws SQLException {
        this.types = types;
        this.quote = database.getIdentifierQuoteString().strip();
        this.upperCases = database.storesUpperCaseIdentifiers();
    }

    public TypeMap types() {
        return types;
    }

    /** The name as the catalog has it. One that needs no quotes at its source needs none here. */
    public String stored(String name) {
        return upperCases && LOWER_CASE.matcher(name).matches() ? name.toUpperCase(Locale.ROOT) : name;
    }

    @Override
    public String table(TableName table) {
        return (table.schema().isEmpty() ? "" : identifier(table.schema()) + ".") + identifier(table.name());
    }

    @Override
    public String identifier(String name) {
        if (!quote.isEmpty()) {
            return quote + stored(name).replace(quote, quote + quote) + quote;
        }
        if (!LOWER_CASE.matcher(name.toLowerCase(Locale.ROOT)).matches()) {
            throw Problem.lasting(
                            "unfit-name",
                            "the name " + name + " needs quotes, which the database's driver does not offer",
                            "Rename it under the target's tables.")
                    .exception();
        }
        return name;
    }

    @Override
    public String type(Table source, Column column) {
        return types.word(types.stored(source, column));
    }

    @Override
    public String definition(Table source, Column column) {
        return identifier(column.name()) + " " + type(source, column)
                + (speaks(source) && column.nativeType() != null
                                ? Optional.<String>empty()
                                : types.loss(source, column))
                        .map(loss -> " /* " + loss + " */")
                        .orElse("");
    }

    // Some databases do not make a key's columns NOT NULL by themselves.
    @Override
    public String createTable(TableName table, List<String> definitions, List<String> key) {
        return RowSyntax.super.createTable(
                table,
                definitions.stream()
                        .map(definition -> !definition.endsWith(" NOT NULL")
                                        && key.stream().anyMatch(part -> definition.startsWith(identifier(part) + " "))
                                ? definition + " NOT NULL"
                                : definition)
                        .toList(),
                key);
    }

    /** Its name tells a table that Millrace made, even if the transaction that was to record that has failed. */
    @Override
    public String primaryKey(TableName table, List<String> key) {
        String name = KEY_PREFIX
                + Long.toHexString(
                        UUID.nameUUIDFromBytes(table.name().getBytes(UTF_8)).getMostSignificantBits());
        return (namesKeys() ? "CONSTRAINT " + identifier(name) + " " : "") + RowSyntax.super.primaryKey(table, key);
    }

    protected boolean namesKeys() {
        return true;
    }

    @Override
    public boolean speaks(Table source) {
        return false;
    }

    /** Nothing is known of how a database converts text to a type that is not portable. */
    @Override
    public boolean takes(TargetColumn target, Table source, Column column) {
        return target.type().kind() != Kind.NATIVE;
    }

    @Override
    public boolean altersInTransactions() {
        return false;
    }

    @Override
    public final String literal(Kind kind, String value) {
        Column column = Column.of("value", kind);
        ColumnType stored = types.stored(new Table(new TableName("", "any"), List.of(column), List.of()), column);
        TargetColumn target = new TargetColumn("", stored, "", "", true, false, TargetColumn.Filling.WRITTEN);
        byte[] bytes = value.getBytes(UTF_8);
        try {
            String misfit = Fit.between(column.type(), stored)
                    .map(fit -> fit.misfit(bytes, 0, bytes.length))
                    .orElse(null);
            if (misfit != null) {
                throw new SQLDataException("it " + misfit);
            }
            return constant(stored.kind(), new StandardCodec(target, column.type(), types).checked(value));
        } catch (SQLDataException e) {
            throw Problem.lasting(
                            "value-does-not-fit",
                            "'" + value + "', which a new column has in its existing rows, does not fit "
                                    + types.word(stored) + ": " + e.getMessage(),
                            "Change the values at the source, and reload with 'millrace refresh'.")
                    .exception(e);
        }
    }

    /** The literal for a value that a column of this kind holds. */
    protected String constant(Kind kind, String value) {
        return switch (kind) {
            case BOOLEAN -> value.toUpperCase(Locale.ROOT);
            case INT16, INT32, INT64, DECIMAL -> new BigDecimal(value).toPlainString();
            case FLOAT32, FLOAT64 -> String.format(Locale.ROOT, "%.16E", Double.parseDouble(value));
            case BYTES -> "X'" + hex(value) + "'";
            case DATE -> "DATE " + quoted(value);
            case TIME -> "TIME " + quoted(value);
            case TIMESTAMP, TIMESTAMPTZ ->
                "TIMESTAMP " + quoted(value.replace('T', ' ').replace("Z", "+00:00"));
            default -> quoted(value);
        };
    }

    @Override
    public List<String> widenType(TargetTable table, String column, String type) {
        return List.of(alter(table.name(), column) + " SET DATA TYPE " + type);
    }

    @Override
    public List<String> replaceType(TargetTable table, String column, String type) {
        return widenType(table, column, type);
    }

    @Override
    public List<String> dropNotNull(TargetTable table, String column) {
        return List.of(alter(table.name(), column) + " DROP NOT NULL");
    }

    public List<String> setNotNull(TargetTable table, String column) {
        return List.of(alter(table.name(), column) + " SET NOT NULL");
    }

    // The default fills the committed rows together with the column. The open transaction's come after it.
    @Override
    public List<String> addColumn(TableName table, String definition, String column, @Nullable String fill) {
        if (fill == null) {
            return List.of(add(table, definition));
        }
        List<String> statements = new ArrayList<>(withDefault(table, definition, column, fill));
        statements.add("UPDATE " + table(table) + " SET " + identifier(column) + " = " + fill + " WHERE "
                + identifier(column) + " IS NULL");
        return statements;
    }

    /** Adds a column with a default for the existing rows, and takes the default away. */
    protected List<String> withDefault(TableName table, String definition, String column, String fill) {
        return List.of(add(table, definition) + " DEFAULT " + fill, alter(table, column) + " DROP DEFAULT");
    }

    /** @param constraint the name of the primary key that the table has, if it has one */
    public List<String> replaceKey(TargetTable table, Optional<String> constraint, List<String> key) {
        String alter = "ALTER TABLE " + table(table.name());
        List<String> statements = new ArrayList<>();
        constraint.ifPresent(name ->
                statements.add(alter + " DROP CONSTRAINT " + quote + name.replace(quote, quote + quote) + quote));
        for (String column : key) {
            statements.addAll(table.column(column).orElseThrow().nullable() ? setNotNull(table, column) : List.of());
        }
        statements.addAll(key.isEmpty() ? List.of() : List.of(alter + " ADD " + primaryKey(table.name(), key)));
        return statements;
    }

    /** Empty where a schema is a user, whom Millrace does not make. */
    public List<String> createSchema(String schema) {
        return List.of("CREATE SCHEMA " + identifier(schema));
    }

    /** The query, which ends in its ORDER BY, cut to its first rows. */
    public String limit(String query, int rows) {
        return query + " FETCH FIRST " + rows + " ROWS ONLY";
    }

    public Codec codec(TargetColumn column, ColumnType type) {
        return new StandardCodec(column, type, types);
    }

    protected String add(TableName table, String definition) {
        return "ALTER TABLE " + table(table) + " ADD " + definition;
    }

    protected String alter(TableName table, String column) {
        return "ALTER TABLE " + table(table) + " ALTER COLUMN " + identifier(column);
    }

    protected static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    protected static String hex(String base64) {
        return HexFormat.of().formatHex(Base64.getDecoder().decode(base64));
    }

    /** Has the table's one numbering column give this number next; empty if it cannot be told so. */
    public Optional<String> moveCounter(TargetTable table, long next) {
        return Optional.empty();
    }
}
