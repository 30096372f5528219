package io.millrace.jdbc.standard;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.fit.Canonical;
import io.millrace.jdbc.fit.Types;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes values as JDBC 4.2's classes, which know no time zone of the JVM's, after checking that their column holds them. */
public class StandardCodec implements Codec {
    protected final TargetColumn column;
    protected final Kind kind;

    private final ColumnType type;
    private final TypeMap types;
    private final boolean converts;

    /** @param type what values are read and bound as */
    public StandardCodec(TargetColumn column, ColumnType type, TypeMap types) {
        this.column = column;
        this.kind = column.type().kind();
        this.type = type;
        this.types = types;
        this.converts = kind != type.kind() && kind != Kind.TEXT && !Types.holds(column.type(), type);
    }

    /** The value in the text form of the column's own kind. */
    public final String checked(String text) throws SQLDataException {
        String value = text;
        if (converts) {
            value = type.kind() == Kind.BOOLEAN && Types.isNumber(kind)
                    ? (text.equals("true") ? "1" : "0")
                    : Canonical.of(column.type(), text.strip());
        }
        String misfit = value == null ? "it is not of type " + kind.label() : types.misfit(column, value);
        if (value == null || misfit != null) {
            throw new SQLDataException(misfit);
        }
        return value;
    }

    @Override
    public final @Nullable String read(ResultSet result, int index) throws SQLException {
        String stored = stored(result, index);
        boolean respelt = kind == Kind.DECIMAL || (kind != type.kind() && kind != Kind.TEXT);
        return stored != null && respelt ? Canonical.readBack(kind, type, stored) : stored;
    }

    @Override
    public final void bind(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
        if (text == null) {
            statement.setNull(index, nullType());
            return;
        }
        try {
            set(statement, index, checked(text));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new SQLDataException("it is not of type " + kind.label(), e);
        }
    }

    /** The value in the text form of the column's own kind. */
    protected @Nullable String stored(ResultSet result, int index) throws SQLException {
        String text = switch (kind) {
            case BOOLEAN -> String.valueOf(result.getBoolean(index));
            case INT16, INT32, INT64 -> Long.toString(result.getLong(index));
            case DECIMAL -> spelt(result.getBigDecimal(index), BigDecimal::toPlainString);
            case FLOAT32 -> Canonical.of(result.getFloat(index));
            case FLOAT64 -> Canonical.of(result.getDouble(index));
            case BYTES -> spelt(result.getBytes(index), Base64.getEncoder()::encodeToString);
            case DATE -> spelt(result.getObject(index, LocalDate.class), LocalDate::toString);
            case TIME ->
                spelt(
                        result.getObject(index, LocalTime.class),
                        time -> Canonical.orAsItIs(column.type(), time.toString()));
            case TIMESTAMP -> spelt(result.getObject(index, LocalDateTime.class), Canonical::of);
            case TIMESTAMPTZ -> spelt(result.getObject(index, OffsetDateTime.class), Canonical::of);
            case UUID -> spelt(result.getString(index), uuid -> uuid.toLowerCase(Locale.ROOT));
            default -> result.getString(index);
        };
        return result.wasNull() ? null : text;
    }

    /** @param value as {@link #checked} gave it */
    protected void set(PreparedStatement statement, int index, String value) throws SQLException {
        switch (kind) {
            case BOOLEAN -> statement.setBoolean(index, value.equals("true"));
            case INT16, INT32, INT64 -> statement.setLong(index, Long.parseLong(value));
            case DECIMAL -> statement.setBigDecimal(index, new BigDecimal(value));
            case FLOAT32 -> statement.setFloat(index, Float.parseFloat(value));
            case FLOAT64 -> statement.setDouble(index, Double.parseDouble(value));
            case BYTES -> statement.setBytes(index, Base64.getDecoder().decode(value));
            case DATE -> statement.setObject(index, LocalDate.parse(value));
            case TIME -> statement.setObject(index, LocalTime.parse(value));
            case TIMESTAMP -> statement.setObject(index, LocalDateTime.parse(value));
            case TIMESTAMPTZ -> statement.setObject(index, OffsetDateTime.parse(value));
            default -> statement.setString(index, value);
        }
    }

    /** The type that {@link #set} binds, as {@link java.sql.Types} numbers it. */
    protected int nullType() {
        return switch (kind) {
            case BOOLEAN -> java.sql.Types.BOOLEAN;
            case INT16, INT32, INT64 -> java.sql.Types.BIGINT;
            case DECIMAL -> java.sql.Types.DECIMAL;
            case FLOAT32 -> java.sql.Types.REAL;
            case FLOAT64 -> java.sql.Types.DOUBLE;
            case BYTES -> java.sql.Types.VARBINARY;
            case DATE -> java.sql.Types.DATE;
            case TIME -> java.sql.Types.TIME;
            case TIMESTAMP, TIMESTAMPTZ -> java.sql.Types.TIMESTAMP;
            default -> java.sql.Types.VARCHAR;
        };
    }

    private static <T> @Nullable String spelt(@Nullable T value, Function<T, String> spelling) {
        return value == null ? null : spelling.apply(value);
    }
}
