package io.millrace.postgresql.catalog;

import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.UserType;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A type of the source's.
 *
 * @param base the name of the type itself or, for a domain, of the type that it rests on
 * @param modifier the bounds that a domain puts on its base, or -1
 * @param operatorSchema where the operators that order its values are
 * @param needs the user-defined types that a target must have for it, each after those it builds on
 * @param labels what its values' text rests on, by oid: the labels of every enum within it, and every composite's attributes
 */
public record DataType(
        Kind kind,
        String base,
        int modifier,
        String operatorSchema,
        List<UserType> needs,
        SortedMap<Long, String> labels,
        Labelling labelling) {
    /** Where enum labels stand in a value's text. */
    public enum Labelling {
        NOWHERE,
        /** It is one. */
        WHOLE,
        /** It is an array of them. */
        ELEMENTS,
        /** Among other things, as in a composite or a range. */
        NESTED;

        /** That of a type with this one, which has labels, for a part. */
        Labelling inside(boolean array) {
            return this == WHOLE && array ? ELEMENTS : NESTED;
        }
    }

    public static final String BUILT_IN = "pg_catalog";

    /** Stands for a type that was dropped after the log recorded its values. */
    static final DataType DROPPED =
            new DataType(Kind.TEXT, "text", -1, BUILT_IN, List.of(), new TreeMap<>(), Labelling.NOWHERE);

    // Lengths and numeric bounds are stored with the size of a value's header added.
    private static final int HEADER = 4;

    static Kind builtInKind(String name) {
        return switch (name) {
            case "bool" -> Kind.BOOLEAN;
            case "int2" -> Kind.INT16;
            case "int4" -> Kind.INT32;
            case "int8", "oid" -> Kind.INT64;
            case "numeric" -> Kind.DECIMAL;
            case "float4" -> Kind.FLOAT32;
            case "float8" -> Kind.FLOAT64;
            case "text", "varchar", "bpchar", "name" -> Kind.TEXT;
            case "bytea" -> Kind.BYTES;
            case "date" -> Kind.DATE;
            case "time" -> Kind.TIME;
            case "timetz" -> Kind.TIMETZ;
            case "timestamp" -> Kind.TIMESTAMP;
            case "timestamptz" -> Kind.TIMESTAMPTZ;
            case "interval" -> Kind.INTERVAL;
            case "uuid" -> Kind.UUID;
            case "json", "jsonb" -> Kind.JSON;
            case "xml" -> Kind.XML;
            default -> Kind.NATIVE;
        };
    }

    /** The portable type of a column that has this type and the given modifier. */
    ColumnType portable(int columnModifier) {
        int bounds = columnModifier < 0 ? modifier : columnModifier;
        if (bounds < 0) {
            return ColumnType.of(kind);
        }
        return switch (kind) {
            case TEXT -> new ColumnType(kind, bounds - HEADER, null);
            // The scale is a signed number of eleven bits.
            case DECIMAL -> new ColumnType(kind, (bounds - HEADER) >> 16, (bounds - HEADER) << 21 >> 21);
            case TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ -> new ColumnType(kind, bounds, null);
            default -> ColumnType.of(kind);
        };
    }
}
