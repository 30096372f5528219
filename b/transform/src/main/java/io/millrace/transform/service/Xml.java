package io.millrace.transform.service;

import io.millrace.http.client.Response;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads small documents, which may have no DTD, and finds elements by their local names. */
final class Xml {
    private static final String DEEPEST = "200";

    private Xml() {}

    /** Empty if it is not XML. */
    static Optional<Element> read(Response response) {
        return response.charset().isPresent()
                ? read(new InputSource(new StringReader(response.text().replaceFirst("^\uFEFF", "").strip())))
                : read(response.body());
    }

    static Optional<Element> read(byte[] bytes) {
        return read(new InputSource(new ByteArrayInputStream(bytes)));
    }

    static List<Element> children(Element parent) {
        List<Element> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element) {
                children.add(element);
            }
        }
        return children;
    }

    static List<Element> children(Element parent, String name) {
        return children(parent).stream().filter(child -> name.equals(child.getLocalName())).toList();
    }

    static Optional<Element> child(Element parent, String name) {
        return children(parent, name).stream().findFirst();
    }

    /** The name that an attribute such as {@code type="tns:Party"} refers to. */
    static QName reference(Element element, String attribute) {
        String written = element.getAttribute(attribute);
        int colon = written.indexOf(':');
        return new QName(element.lookupNamespaceURI(colon < 0 ? null : written.substring(0, colon)), written.substring(colon + 1));
    }

    static boolean isNil(Element element) {
        return Set.of("true", "1").contains(element.getAttributeNS(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil"));
    }

    /** Follows names of elements, indexes among those of one name, and at last an attribute. Lone wrappers are passed through. */
    static Paths.Found value(Element root, List<String> steps) {
        Element start = root;
        while (!steps.isEmpty() && child(start, steps.get(0)).isEmpty() && !start.hasAttribute(steps.get(0)) && children(start).size() == 1) {
            start = children(start).get(0);
        }
        List<Element> found = List.of(start);
        for (String step : steps) {
            Element first = found.get(0);
            if (step.matches("\\d{1,9}")) {
                found = found.stream().skip(Integer.parseInt(step)).toList();
            } else {
                found = children(first, step);
            }
            if (found.isEmpty()) {
                return first.hasAttribute(step) ? new Paths.Found(true, first.getAttribute(step)) : new Paths.Found(isNil(first), null);
            }
        }
        return new Paths.Found(true, isNil(found.get(0)) ? null : found.get(0).getTextContent());
    }

    private static Optional<Element> read(InputSource source) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", DEEPEST);
            DocumentBuilder builder = factory.newDocumentBuilder();
            // Or else it prints each error that it throws.
            builder.setErrorHandler(new DefaultHandler());
            return Optional.of(builder.parse(source).getDocumentElement());
        } catch (SAXException | IOException e) {
            return Optional.empty();
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
