package io.millrace.postgresql.catalog;

import io.millrace.model.Kind;
import io.millrace.model.UserType;
import io.millrace.postgresql.Sql;
import io.millrace.postgresql.TypeDefinition;
import io.millrace.postgresql.catalog.DataType.Labelling;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads types from the catalog and keeps them until one of them is altered. */
final class DataTypes {
    private static final long FIRST_USER_OID = 16384;

    private static final String VERSION = """
            concat_ws(':', format_type(t.oid, -1),
                (SELECT sum(xmin::text::bigint) FROM pg_enum WHERE enumtypid = t.oid),
                (SELECT sum(xmin::text::bigint) FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0))
            """;

    private static final String DESCRIBE = """
            SELECT t.typtype, t.typname, n.nspname, format_type(t.oid, -1) AS name, t.typtypmod, %s AS version,
                t.typelem <> 0 AS is_array,
                format_type(t.typbasetype, t.typtypmod) AS domain_base,
                format_type(r.rngsubtype, -1) AS subtype, format_type(r.rngmultitypid, -1) AS multirange,
                (SELECT x.extname FROM pg_depend d JOIN pg_extension x ON x.oid = d.refobjid
                 WHERE d.classid = 'pg_type'::regclass AND d.objid = t.oid AND d.deptype = 'e'
                   AND t.typcategory <> 'A') AS extension,
                (SELECT s.nspname FROM pg_opclass o JOIN pg_namespace s ON s.oid = o.opcnamespace
                 JOIN pg_am m ON m.oid = o.opcmethod
                 WHERE o.opcintype = t.oid AND o.opcdefault AND m.amname = 'btree') AS operators,
                ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder) AS labels,
                ARRAY(SELECT oid::bigint FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder) AS label_oids,
                ARRAY(SELECT quote_ident(attname) || ' ' || format_type(atttypid, atttypmod) FROM pg_attribute
                      WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped ORDER BY attnum) AS attributes,
                ARRAY(SELECT attnum FROM pg_attribute
                    WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped ORDER BY attnum) AS layout,
                ARRAY(SELECT part::bigint FROM (
                          SELECT unnest(ARRAY[t.typbasetype, t.typelem, r.rngsubtype])
                          UNION SELECT rngtypid FROM pg_range WHERE rngmultitypid = t.oid
                          UNION SELECT atttypid FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0
                      ) parts (part) WHERE part <> 0 ORDER BY part) AS parts
            FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace LEFT JOIN pg_range r ON r.rngtypid = t.oid
            WHERE t.oid = ?::oid
            """.formatted(VERSION);

    private final Connection session;
    private final Map<Long, DataType> types = new HashMap<>();
    private final Map<Long, String> versions = new HashMap<>();

    DataTypes(Connection session) {
        this.session = session;
    }

    DataType get(long oid) throws SQLException {
        DataType type = types.get(oid);
        if (type == null) {
            List<DataType> found = Sql.query(session, DESCRIBE, row -> read(oid, row), oid);
            type = found.isEmpty() ? DataType.DROPPED : found.get(0);
            types.put(oid, type);
        }
        return type;
    }

    /** Whether a user-defined type has been altered or dropped since it was read. */
    boolean altered() throws SQLException {
        if (versions.isEmpty()) {
            return false;
        }
        List<Boolean> same = Sql.query(
                session,
                "SELECT t.oid, " + VERSION + " FROM pg_type t WHERE t.oid = ANY (?::oid[])",
                row -> row.getString(2).equals(versions.get(row.getLong(1))),
                Catalog.array(versions.keySet()));
        return same.size() < versions.size() || same.contains(false);
    }

    void forget() {
        types.clear();
        versions.clear();
    }

    private DataType read(long oid, ResultSet row) throws SQLException {
        String name = row.getString("name");
        if (oid < FIRST_USER_OID && row.getString("nspname").equals(DataType.BUILT_IN)) {
            Kind kind = DataType.builtInKind(row.getString("typname"));
            return new DataType(kind, name, -1, DataType.BUILT_IN, List.of(), new TreeMap<>(), Labelling.NOWHERE);
        }
        versions.put(oid, row.getString("version"));
        Set<UserType> needs = new LinkedHashSet<>();
        SortedMap<Long, String> labels = new TreeMap<>();
        DataType part = DataType.DROPPED;
        Labelling labelling = Labelling.NOWHERE;
        for (long partOid : (Long[]) row.getArray("parts").getArray()) {
            part = get(partOid);
            needs.addAll(part.needs());
            labels.putAll(part.labels());
            if (part.labelling() != Labelling.NOWHERE) {
                labelling = part.labelling().inside(row.getBoolean("is_array"));
            }
        }
        List<String> ownLabels = Catalog.texts(row, "labels");
        Long[] labelOids = (Long[]) row.getArray("label_oids").getArray();
        for (int index = 0; index < labelOids.length; index++) {
            labels.put(labelOids[index], ownLabels.get(index));
        }
        List<String> attributes = Catalog.texts(row, "attributes");
        if (!attributes.isEmpty()) {
            labels.put(oid, row.getString("layout"));
        }
        String create = create(row, name, ownLabels, attributes);
        if (create != null) {
            needs.add(new TypeDefinition(row.getString("nspname"), create, ownLabels, attributes).named(name));
        }
        String variety = row.getString("typtype");
        if (variety.equals("d")) {
            int modifier = Math.max(row.getInt("typtypmod"), part.modifier());
            return new DataType(
                    part.kind(),
                    part.base(),
                    modifier,
                    part.operatorSchema(),
                    List.copyOf(needs),
                    labels,
                    part.labelling());
        }
        String operators = Objects.requireNonNullElse(row.getString("operators"), DataType.BUILT_IN);
        boolean isEnum = variety.equals("e");
        return new DataType(
                isEnum ? Kind.TEXT : Kind.NATIVE,
                name,
                -1,
                operators,
                List.copyOf(needs),
                labels,
                isEnum ? Labelling.WHOLE : labelling);
    }

    /** Null for a type that comes with another, as an array does. A domain's checks are the source's business. */
    private static @Nullable String create(ResultSet row, String name, List<String> labels, List<String> attributes)
            throws SQLException {
        String extension = row.getString("extension");
        if (extension != null) {
            return "CREATE EXTENSION IF NOT EXISTS " + Sql.identifier(extension) + " SCHEMA "
                    + Sql.identifier(row.getString("nspname")) + " CASCADE";
        }
        return switch (row.getString("typtype")) {
            case "e" ->
                "CREATE TYPE " + name + " AS ENUM ("
                        + labels.stream().map(Sql::literal).collect(Collectors.joining(", ")) + ")";
            case "d" -> "CREATE DOMAIN " + name + " AS " + row.getString("domain_base");
            case "c" -> "CREATE TYPE " + name + " AS (" + String.join(", ", attributes) + ")";
            case "r" ->
                "CREATE TYPE " + name + " AS RANGE (subtype = " + row.getString("subtype") + ", multirange_type_name = "
                        + row.getString("multirange") + ")";
            default -> null;
        };
    }
}
