package io.millrace.xml;

import io.millrace.model.LoadScope;
import io.millrace.model.TableName;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;

/** Writes and reads the {@code only} element, which confines the load of a table. */
final class ScopeMarkup {
    private ScopeMarkup() {}

    static void write(LoadScope scope, XmlBuffer body) {
        body.raw("<only").attribute("where", scope.condition()).raw(">");
        for (int part = 0; part < scope.names().size(); part++) {
            body.raw("<by")
                    .attribute("column", scope.columns().get(part))
                    .attribute("as", scope.names().get(part))
                    .raw("/>");
        }
        for (List<String> key : scope.keys()) {
            body.raw("<key>");
            key.forEach(value -> body.raw("<part").attribute("value", value).raw("/>"));
            body.raw("</key>");
        }
        body.raw("</only>");
    }

    static LoadScope read(TableName table, Cursor cursor) throws XMLStreamException {
        String condition = cursor.optional("where");
        List<String> names = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        List<List<String>> keys = new ArrayList<>();
        while (cursor.nextChild()) {
            if (cursor.name().equals("by")) {
                columns.add(cursor.required("column"));
                names.add(cursor.required("as"));
                cursor.leave();
            } else if (cursor.name().equals("key")) {
                keys.add(key(cursor));
            } else {
                throw cursor.unexpected();
            }
        }
        try {
            return new LoadScope(table.toString(), names, columns, condition, keys);
        } catch (IllegalArgumentException e) {
            throw cursor.wrong(String.valueOf(e.getMessage()));
        }
    }

    private static List<String> key(Cursor cursor) throws XMLStreamException {
        List<String> values = new ArrayList<>();
        while (cursor.nextChild("part")) {
            values.add(cursor.required("value"));
            cursor.leave();
        }
        return values;
    }
}
