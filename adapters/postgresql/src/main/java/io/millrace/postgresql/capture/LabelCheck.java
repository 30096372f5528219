package io.millrace.postgresql.capture;

import io.millrace.model.Row;
import io.millrace.postgresql.catalog.Attribute;
import io.millrace.postgresql.catalog.DataType;
import io.millrace.postgresql.catalog.DataType.Labelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Holds a column's logged values against its enum's present labels. The log has the names that labels had at the time,
 * and the catalog does not show that a label which is new since the last look has had another.
 */
record LabelCheck(int field, boolean array, Set<String> labels) {
    static List<LabelCheck> of(List<Attribute> attributes) {
        List<LabelCheck> checks = new ArrayList<>();
        for (int field = 0; field < attributes.size(); field++) {
            DataType type = attributes.get(field).type();
            if (type.labelling() == Labelling.WHOLE || type.labelling() == Labelling.ELEMENTS) {
                checks.add(new LabelCheck(
                        field,
                        type.labelling() == Labelling.ELEMENTS,
                        Set.copyOf(type.labels().values())));
            }
        }
        return checks;
    }

    boolean passes(Row row) {
        String text = row.isAbsent(field) ? null : row.text(field);
        return text == null || (array ? hasOnlyLabels(text) : labels.contains(text));
    }

    // Unusual bounds stand before the first brace.
    private boolean hasOnlyLabels(String elements) {
        StringBuilder element = new StringBuilder();
        boolean inQuotes = false;
        boolean quoted = false;
        for (int at = elements.indexOf('{'); at < elements.length(); at++) {
            char next = elements.charAt(at);
            if (next == '"') {
                inQuotes = !inQuotes;
                quoted = true;
            } else if (inQuotes || (next != '{' && next != ',' && next != '}')) {
                element.append(next == '\\' ? elements.charAt(++at) : next);
            } else {
                String label = element.toString();
                if (!labels.contains(label) && (quoted || !(label.isEmpty() || label.equals("NULL")))) {
                    return false;
                }
                element.setLength(0);
                quoted = false;
            }
        }
        return true;
    }
}
