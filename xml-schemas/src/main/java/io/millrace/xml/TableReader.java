package io.millrace.xml;

import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.UserType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;

/** Reads table declarations and resolves references to them. Equal tables are one instance, from message to message. */
final class TableReader {
    private static final int MOST_TABLES_KEPT = 16384;
    private static final Map<String, Kind> KINDS =
            Arrays.stream(Kind.values()).collect(Collectors.toMap(Kind::label, kind -> kind));

    private final Map<Table, Table> known = new HashMap<>();
    private final Map<String, TableName> names = new HashMap<>();
    private final Map<String, List<Table>> declared = new HashMap<>();

    void startMessage() {
        declared.clear();
        if (Math.max(known.size(), names.size()) > MOST_TABLES_KEPT) {
            known.clear();
            names.clear();
        }
    }

    void declare(Cursor cursor) throws XMLStreamException {
        String name = cursor.required("name");
        List<Table> shapes = declared.computeIfAbsent(name, unused -> new ArrayList<>());
        if (shape(cursor) != shapes.size() + 1) {
            throw cursor.wrong("the shapes of table " + name + " are not numbered in order");
        }
        String dialect = cursor.optional("dialect");
        List<Column> columns = new ArrayList<>();
        List<UserType> userTypes = new ArrayList<>();
        SortedMap<Integer, String> key = new TreeMap<>();
        while (cursor.nextChild()) {
            switch (cursor.name()) {
                case "column" -> columns.add(column(cursor, key));
                case "user-type" -> userTypes.add(new UserType(cursor.required("name"), cursor.required("definition")));
                default -> throw cursor.unexpected();
            }
            cursor.leave();
        }
        Table table = new Table(
                names.computeIfAbsent(name, TableName::parse), columns, List.copyOf(key.values()), dialect, userTypes);
        shapes.add(known.computeIfAbsent(table, first -> first));
    }

    /** The table that the present element points at. */
    Table referenced(Cursor cursor) throws XMLStreamException {
        String name = cursor.required("table");
        List<Table> shapes = declared.get(name);
        int shape = shape(cursor);
        if (shapes == null || shape < 1 || shape > shapes.size()) {
            throw cursor.wrong("the message does not describe table " + name);
        }
        return shapes.get(shape - 1);
    }

    private static int shape(Cursor cursor) {
        Integer shape = cursor.number("shape");
        return shape == null ? 1 : shape;
    }

    private static Column column(Cursor cursor, SortedMap<Integer, String> key) throws XMLStreamException {
        String name = cursor.required("name");
        Kind kind = KINDS.get(cursor.required("type"));
        if (kind == null) {
            throw cursor.wrong("column " + name + " has the unknown type " + cursor.required("type"));
        }
        if (cursor.flag("key", false)
                && key.put(Objects.requireNonNullElse(cursor.number("key-order"), key.size() + 1), name) != null) {
            throw cursor.wrong("column " + name + " has the key-order of another");
        }
        return new Column(
                name,
                new ColumnType(kind, cursor.number("precision"), cursor.number("scale")),
                cursor.flag("nullable", true),
                cursor.optional("native-type"),
                cursor.optional("generated"),
                cursor.optional("fill"));
    }
}
