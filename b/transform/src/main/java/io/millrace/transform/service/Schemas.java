package io.millrace.transform.service;

import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.w3c.dom.Element;

/** As much of a WSDL's schemas as it takes to name, order and nest the elements of a message. */
final class Schemas {
    private static final int MOST_BASES = 50;

    private final List<Element> roots = new ArrayList<>();

    /**
     * An element of a message.
     *
     * @param nilIfNull whether it must be there, as nil, when it has no value
     * @param children in their order; found only when asked for, since a type may contain itself
     */
    record Part(QName name, boolean nilIfNull, Supplier<List<Part>> children) {
        Optional<Part> child(String local) {
            return children.get().stream().filter(child -> child.name.getLocalPart().equals(local)).findFirst();
        }

        String listing() {
            return children.get().stream().map(child -> child.name.getLocalPart()).collect(Collectors.joining(", "));
        }
    }

    void add(Element schema) {
        roots.add(schema);
    }

    Part element(QName name) {
        return part(name, global("element", name).orElseThrow(() -> Wsdl.incomplete(name.getLocalPart())));
    }

    /** The element that stands around the parts of a message in the rpc style. */
    Part wrapper(QName name, List<Element> parts) {
        return new Part(name, false, () -> parts.stream().map(part -> part(new QName(part.getAttribute("name")), part)).toList());
    }

    private Part part(QName name, Element declaration) {
        boolean nil = declaration.getAttribute("nillable").equals("true") && !declaration.getAttribute("minOccurs").equals("0");
        return new Part(name, nil, () -> Xml.child(declaration, "complexType")
                .or(() -> complexType(declaration, "type"))
                .map(type -> contents(type, 0))
                .orElse(List.of()));
    }

    private List<Part> contents(Element holder, int bases) {
        List<Part> parts = new ArrayList<>();
        if ("extension".equals(holder.getLocalName()) && bases < MOST_BASES) {
            complexType(holder, "base").ifPresent(base -> parts.addAll(contents(base, bases + 1)));
        }
        for (Element child : Xml.children(holder)) {
            if ("element".equals(child.getLocalName())) {
                parts.add(child.hasAttribute("ref") ? element(Xml.reference(child, "ref")) : part(localName(child), child));
            } else if (!"annotation".equals(child.getLocalName())) {
                parts.addAll(contents(child, bases));
            }
        }
        return parts;
    }

    private Optional<Element> complexType(Element user, String attribute) {
        return user.hasAttribute(attribute) ? global("complexType", Xml.reference(user, attribute)) : Optional.empty();
    }

    private Optional<Element> global(String kind, QName name) {
        return roots.stream()
                .filter(schema -> schema.getAttribute("targetNamespace").equals(name.getNamespaceURI()))
                .flatMap(schema -> Xml.children(schema, kind).stream())
                .filter(found -> found.getAttribute("name").equals(name.getLocalPart()))
                .findFirst();
    }

    private static QName localName(Element declaration) {
        Element schema = declaration;
        while (!"schema".equals(schema.getLocalName())) {
            schema = (Element) schema.getParentNode();
        }
        String form = declaration.hasAttribute("form") ? declaration.getAttribute("form") : schema.getAttribute("elementFormDefault");
        return new QName(
                form.equals("qualified") ? schema.getAttribute("targetNamespace") : XMLConstants.NULL_NS_URI,
                declaration.getAttribute("name"));
    }
}
