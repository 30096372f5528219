package io.millrace.postgresql.apply;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.fit.Canonical;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.RowBuilder;
import io.millrace.postgresql.catalog.ServerText;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** Has the server print and parse each value, so that nothing depends on how the driver transfers its type. */
final class PostgresCodec implements Codec {
    private final TargetColumn column;
    private final ColumnType type;
    private final Kind printed;
    private final boolean respelt;

    PostgresCodec(TargetColumn column, ColumnType type) {
        this.column = column;
        this.type = type;
        this.printed = type.kind() == Kind.NATIVE ? Kind.NATIVE : column.type().kind();
        this.respelt = printed != type.kind() || (printed == Kind.DECIMAL && !type.equals(column.type()));
    }

    // With a bare cast the result would keep the column's name, and ORDER BY would sort it as text.
    @Override
    public String select(String name) {
        if (printed == Kind.NATIVE || column.base().equals("bpchar")) {
            // Their casts to text trim, or add a netmask.
            return "CASE WHEN num_nulls(" + name + ") = 0 THEN concat(" + name + ") END";
        }
        return "(" + name + (column.base().equals("money") ? "::numeric" : "") + "::text || '')";
    }

    @Override
    public @Nullable String read(ResultSet result, int index) throws SQLException {
        String text = result.getString(index);
        if (text == null) {
            return null;
        }
        String portable = ServerText.toPortable(printed, text);
        return respelt ? Canonical.readBack(printed, type, portable) : portable;
    }

    @Override
    public void read(ResultSet result, int index, RowBuilder row) throws SQLException {
        byte[] text = respelt ? null : result.getBytes(index);
        if (text == null) {
            row.add(read(result, index));
        } else {
            ServerText.add(row, printed, text, 0, text.length);
        }
    }

    @Override
    public String parameter() {
        return RowStatements.cast("?::text", type.kind(), column);
    }

    @Override
    public void bind(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
        statement.setObject(
                index, text != null && Eras.hasYear(type.kind()) ? Eras.toPostgres(text) : text, Types.VARCHAR);
    }
}
