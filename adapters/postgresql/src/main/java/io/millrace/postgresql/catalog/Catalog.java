package io.millrace.postgresql.catalog;

import io.millrace.jdbc.log.TableSelection;
import io.millrace.model.Column;
import io.millrace.model.TableName;
import io.millrace.postgresql.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that a pipeline selects or its publication lists, as of the last {@link #refresh}. */
public final class Catalog {
    // The file is asked of the server's cache, so that under an old snapshot a later rewrite still shows.
    private static final String VERSION = """
            concat_ws(':', c.xmin, pg_relation_filenode(c.oid),
                ARRAY(SELECT xmin FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 ORDER BY attnum),
                ARRAY(SELECT xmin FROM pg_index WHERE indrelid = c.oid ORDER BY indexrelid),
                CASE WHEN c.relkind = 'p' THEN (
                    WITH RECURSIVE family (oid, link) AS (
                        SELECT inhrelid, xmin FROM pg_inherits WHERE inhparent = c.oid
                        UNION ALL SELECT i.inhrelid, i.xmin FROM family f JOIN pg_inherits i ON i.inhparent = f.oid)
                    SELECT string_agg(concat_ws(':', f.oid, f.link, pg_relation_filenode(f.oid),
                        (SELECT xmin FROM pg_class WHERE oid = f.oid),
                        ARRAY(SELECT xmin FROM pg_index WHERE indrelid = f.oid ORDER BY indexrelid)), ' ' ORDER BY f.oid)
                    FROM family f) END)
            """;

    // OFFSET 0 keeps the planner, whose statistics of a new publication are stale, from a quadratic join.
    private static final String LIST = """
            SELECT c.oid, n.nspname, c.relname, %s, coalesce(r.oid, 0), %s, pg_has_role(c.relowner, 'USAGE'),
                has_table_privilege(c.oid, 'SELECT') AND has_schema_privilege(n.oid, 'USAGE'),
                c.relrowsecurity AND row_security_active(c.oid)
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            LEFT JOIN LATERAL (SELECT * FROM pg_publication_rel WHERE prrelid = c.oid OFFSET 0) r
                ON r.prpubid = (SELECT oid FROM pg_publication WHERE pubname = ?)
            WHERE c.relkind IN ('r', 'p') AND c.relpersistence <> 't' AND NOT c.relispartition AND c.oid >= 16384
                AND n.nspname <> 'information_schema'
                AND (r.oid IS NOT NULL OR c.relname LIKE ANY (?::text[]) AND n.nspname LIKE ANY (?::text[]))
                AND c.oid NOT IN (SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass
                                  AND refclassid = 'pg_extension'::regclass AND deptype = 'e')
            """;

    private final Connection session;
    private final String list;
    private final Object[] listParameters;
    private final DataTypes types;
    private final TableReader reader;
    private Map<Long, CatalogTable> byOid = Map.of();
    private SortedMap<TableName, CatalogTable> byName = new TreeMap<>();

    public Catalog(Connection session, TableSelection selection, String publication) throws SQLException {
        int version = session.getMetaData().getDatabaseMajorVersion();
        this.session = session;
        this.list = LIST.formatted(VERSION, version >= 15 ? "r.prqual IS NOT NULL OR r.prattrs IS NOT NULL" : "false");
        this.listParameters =
                new Object[] {publication, like(selection, TableName::name), like(selection, TableName::schema)};
        this.types = new DataTypes(session);
        this.reader = new TableReader(session, types, logsGeneratedColumns(version));
        // Compiling these queries would take far longer than running them.
        Sql.execute(session, "SET jit = off");
    }

    public static boolean logsGeneratedColumns(int majorVersion) {
        return majorVersion >= 18;
    }

    /** Whether a session's snapshot shows this very table, and its rows are still where that snapshot looks. */
    public static boolean isCurrent(Connection snapshot, CatalogTable table) throws SQLException {
        String sql = "SELECT " + VERSION + " FROM pg_class c WHERE c.oid = ?::oid AND c.oid = to_regclass(?)";
        return Sql.query(snapshot, sql, row -> row.getString(1), table.listing().oid(), Sql.table(table.name()))
                .contains(table.listing().version());
    }

    /** Reads the catalog as of one moment. Returns whether anything has changed. */
    public boolean refresh() throws SQLException {
        Sql.execute(session, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
        boolean typesAltered = types.altered();
        if (typesAltered) {
            types.forget();
        }
        Map<Long, CatalogTable> next = new HashMap<>();
        List<Listing> stale = new ArrayList<>();
        for (Listing listing : Sql.query(session, list, Catalog::listing, listParameters)) {
            CatalogTable known = byOid.get(listing.oid());
            if (known != null
                    && known.listing().equals(listing)
                    && (!typesAltered || known.shape().userTypes().isEmpty())) {
                next.put(listing.oid(), known);
            } else {
                stale.add(listing);
            }
        }
        reader.read(stale).forEach(table -> next.put(table.listing().oid(), table));
        Sql.execute(session, "COMMIT");
        if (stale.isEmpty() && next.size() == byOid.size()) {
            return false;
        }
        byOid = next;
        byName = new TreeMap<>();
        next.values().forEach(table -> byName.put(table.name(), table));
        return true;
    }

    /** Whether a known table is as it was read. With many tables this is much cheaper than a refresh. */
    public boolean isUnaltered(long oid) throws SQLException {
        CatalogTable known = byOid.get(oid);
        Object[] parameters =
                Stream.concat(Stream.of(listParameters), Stream.of(oid)).toArray();
        return known != null
                && Sql.query(session, list + " AND c.oid = ?::oid", Catalog::listing, parameters)
                        .contains(known.listing());
    }

    /** Much cheaper than a refresh. */
    public boolean typesAltered() throws SQLException {
        return types.altered();
    }

    /** In order of name. */
    public Collection<CatalogTable> tables() {
        return byName.values();
    }

    public Set<TableName> names() {
        return byName.keySet();
    }

    public Optional<CatalogTable> table(long oid) {
        return Optional.ofNullable(byOid.get(oid));
    }

    public Optional<CatalogTable> table(TableName name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** A column as the log tells of it, with what the catalog still knows of a column of that name. */
    public Attribute pastAttribute(String name, long typeOid, int modifier, @Nullable Attribute now, boolean key)
            throws SQLException {
        if (now != null && now.typeOid() == typeOid && now.modifier() == modifier) {
            return now;
        }
        DataType type = types.get(typeOid);
        String declared = type.equals(DataType.DROPPED)
                ? type.base()
                : Sql.query(session, "SELECT format_type(?::oid, ?)", row -> row.getString(1), typeOid, modifier)
                        .get(0);
        Column later = now == null ? Column.of(name, type.kind()) : now.column();
        Column column = new Column(
                name,
                type.portable(modifier),
                later.nullable() && !key,
                declared,
                later.generated(),
                later.kind() == type.kind() ? later.fill() : null);
        return new Attribute(now == null ? 0 : now.number(), 0, typeOid, modifier, type, column, true);
    }

    static Object array(Collection<Long> oids) {
        return oids.stream().mapToLong(Long::longValue).toArray();
    }

    static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private static Listing listing(ResultSet row) throws SQLException {
        return new Listing(
                row.getLong(1),
                new TableName(row.getString(2), row.getString(3)),
                row.getString(4),
                row.getLong(5),
                row.getBoolean(6),
                row.getBoolean(7),
                row.getBoolean(8),
                row.getBoolean(9));
    }

    /** LIKE patterns that let through at least what the selection matches. */
    private static String[] like(TableSelection selection, Function<TableName, String> part) {
        return selection.tables().stream()
                .map(pattern -> part.apply(TableName.parse(pattern.toString())))
                .map(glob -> glob.isEmpty()
                        ? "%"
                        : glob.replace('*', '%').replace('?', '%').replace('\\', '_'))
                .distinct()
                .toArray(String[]::new);
    }
}
