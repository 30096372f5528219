package io.millrace.transform.service;

import javax.xml.XMLConstants;

/** Writes an operation's request from a key, whose columns are named for its elements, as in {@code Address.Zip}. */
final class SoapRequest {
    private final Schemas.Part part;
    private final int field;
    private final List<SoapRequest> children = new ArrayList<>();

    /** Throws if the request has no element for one of the names. */
    SoapRequest(Schemas.Part request, List<String> names) {
        this(request, "", names);
    }

    private SoapRequest(Schemas.Part part, String path, List<String> names) {
        this.part = part;
        this.field = names.indexOf(path);
        String prefix = path.isEmpty() ? "" : path + ".";
        Set<String> wanted = names.stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()).split("\\.", -1)[0])
                .collect(Collectors.toCollection(TreeSet::new));
        for (Schemas.Part child : wanted.isEmpty() ? List.<Schemas.Part>of() : part.children().get()) {
            if (wanted.remove(child.name().getLocalPart())) {
                children.add(new SoapRequest(child, prefix + child.name().getLocalPart(), names));
            }
        }
        if (!wanted.isEmpty()) {
            throw Wsdl.unusable(
                    "has no " + String.join(" or ", wanted) + " in " + part.name().getLocalPart(),
                    "Use these under 'with': " + part.listing() + ".");
        }
    }

    /** Empty if a value holds a character that XML cannot. */
    Optional<byte[]> write(Row key) {
        StringBuilder xml = new StringBuilder();
        write(key, xml);
        boolean legal = xml.chars().allMatch(next -> next == '\t' || next == '\n' || (next >= ' ' && next < 0xfffe));
        return legal ? Optional.of(xml.toString().getBytes(UTF_8)) : Optional.empty();
    }

    private void write(Row key, StringBuilder xml) {
        String value = field < 0 ? "" : key.text(field);
        if (value == null && !part.nilIfNull()) {
            return;
        }
        String name = part.name().getLocalPart();
        xml.append('<').append(name).append(" xmlns=\"").append(escaped(part.name().getNamespaceURI())).append('"');
        if (value == null) {
            xml.append(" xmlns:xsi=\"" + XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI + "\" xsi:nil=\"true\"");
        }
        xml.append('>').append(value == null ? "" : escaped(value));
        children.forEach(child -> child.write(key, xml));
        xml.append("</").append(name).append('>');
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("\r", "&#13;");
    }
}
