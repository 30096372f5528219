package io.millrace.jdbc.standard;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.model.ColumnType;
import io.millrace.model.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Reads rows with a dialect's {@link StandardStatements}, and lists tables from its {@link StandardCatalog}. */
public class CatalogReader extends StandardReader {
    private final StandardStatements statements;
    private final StandardCatalog catalog;

    public CatalogReader(Connection connection, StandardStatements sql, StandardCatalog catalog) {
        super(connection, sql);
        this.statements = sql;
        this.catalog = catalog;
    }

    @Override
    public List<TableName> tables() throws SQLException {
        return catalog.tables();
    }

    @Override
    public Codec codec(TargetColumn column, ColumnType type) {
        return statements.codec(column, type);
    }

    @Override
    public String limit(String query, int rows) {
        return statements.limit(query, rows);
    }
}
