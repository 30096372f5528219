package io.millrace.transform.service;

import io.millrace.http.client.Request;
import io.millrace.http.client.Response;
import io.millrace.http.client.SoapVersion;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.w3c.dom.Element;

/** A service's description in WSDL 1.1, with the documents that it imports from beside it. */
final class Wsdl {
    private static final int MOST_DOCUMENTS = 100;
    private static final Map<SoapVersion, String> BINDINGS = Map.of(
            SoapVersion.V1_1, "http://schemas.xmlsoap.org/wsdl/soap/",
            SoapVersion.V1_2, "http://schemas.xmlsoap.org/wsdl/soap12/");

    private final Service service;
    private final Set<String> seen = new HashSet<>();
    private final List<Element> definitions = new ArrayList<>();
    private final Schemas schemas = new Schemas();

    /** How to call an operation, and what its request and its response hold. */
    record Operation(SoapVersion version, String action, Schemas.Part request, Schemas.Part response) {}

    /** Reads the connection's file or, with none, asks the service. */
    Wsdl(Service service) {
        this.service = service;
        Path file = service.connection().wsdl();
        if (file == null) {
            fetch("?wsdl");
        } else {
            read(file);
        }
    }

    /** By the connection's version of SOAP, or else by the one that is offered. */
    Operation operation(String name) {
        Set<String> known = new TreeSet<>();
        SoapVersion preferred = service.connection().soapVersion();
        for (SoapVersion version : Stream.concat(Stream.of(preferred), Stream.of(SoapVersion.values()))
                .toList()) {
            for (Element binding : all("binding")) {
                Optional<Element> soap = Xml.child(binding, "binding")
                        .filter(found -> Objects.equals(found.getNamespaceURI(), BINDINGS.get(version)));
                for (Element operation : soap.isEmpty() ? List.<Element>of() : Xml.children(binding, "operation")) {
                    if (operation.getAttribute("name").equals(name)) {
                        return operation(version, binding, soap.orElseThrow(), operation);
                    }
                    known.add(operation.getAttribute("name"));
                }
            }
        }
        throw unusable(
                "has no SOAP operation " + name,
                known.isEmpty()
                        ? "Give a WSDL 1.1 with a SOAP binding."
                        : "Use one of " + String.join(", ", known) + ".");
    }

    static ProblemException unusable(String what, String fix) {
        return Problem.lasting("bad-wsdl", "the WSDL " + what, fix).exception();
    }

    private Operation operation(SoapVersion version, Element binding, Element soapBinding, Element bound) {
        String name = bound.getAttribute("name");
        Optional<Element> soap = Xml.child(bound, "operation");
        String style = soap.map(found -> found.getAttribute("style"))
                .filter(found -> !found.isEmpty())
                .orElse(soapBinding.getAttribute("style"));
        Element portType = named(all("portType"), Xml.reference(binding, "type").getLocalPart());
        Element declared = named(Xml.children(portType, "operation"), name);
        return new Operation(
                version,
                soap.map(found -> found.getAttribute("soapAction")).orElse(""),
                message(declared, bound, "input", style.equals("rpc")),
                message(declared, bound, "output", style.equals("rpc")));
    }

    private Schemas.Part message(Element declared, Element bound, String direction, boolean rpc) {
        String name = declared.getAttribute("name");
        Element use = Xml.child(declared, direction)
                .orElseThrow(() -> unusable("gives " + name + " no " + direction, "Name an operation that answers."));
        Optional<Element> binding = Xml.child(bound, direction);
        Set<String> headers = binding.stream()
                .flatMap(found -> Xml.children(found, "header").stream())
                .filter(header -> Xml.reference(header, "message").equals(Xml.reference(use, "message")))
                .map(header -> header.getAttribute("part"))
                .collect(Collectors.toSet());
        List<Element> parts =
                Xml.children(named(all("message"), Xml.reference(use, "message").getLocalPart()), "part").stream()
                        .filter(part -> !headers.contains(part.getAttribute("name")))
                        .toList();
        if (rpc) {
            String namespace = binding.flatMap(found -> Xml.child(found, "body"))
                    .map(body -> body.getAttribute("namespace"))
                    .orElse("");
            return schemas.wrapper(new QName(namespace, name), parts);
        }
        if (parts.size() != 1) {
            throw unusable(
                    "gives the " + direction + " of " + name + " " + parts.size() + " parts",
                    "Call this operation from a 'call' step.");
        }
        return schemas.element(Xml.reference(parts.get(0), "element"));
    }

    private List<Element> all(String kind) {
        return definitions.stream()
                .flatMap(root -> Xml.children(root, kind).stream())
                .toList();
    }

    private static Element named(List<Element> elements, String name) {
        return elements.stream()
                .filter(element -> element.getAttribute("name").equals(name))
                .findFirst()
                .orElseThrow(() -> incomplete(name));
    }

    static ProblemException incomplete(String name) {
        return unusable(
                "refers to " + name + ", which it does not define",
                "Save it and what it imports in one directory, make the locations relative, and name it as the connection's 'wsdl'.");
    }

    private void read(Path file) {
        if (isNew(file.normalize().toString())) {
            try {
                add(
                        Xml.read(Files.readAllBytes(file))
                                .orElseThrow(() -> unusable(file + " is not XML", "Save it again, with no DTD.")),
                        location -> {
                            if (!location.contains(":")) {
                                read(file.resolveSibling(location));
                            }
                        });
            } catch (IOException e) {
                throw unusable(
                        file + " cannot be read",
                        "Correct the connection's 'wsdl', or the import that names this file.");
            }
        }
    }

    /** Imports are followed only to the service's own address, with another query, so that no other server is asked. */
    private void fetch(String query) {
        if (isNew(query)) {
            Response response = service.call(Request.withoutBody("GET", query));
            if (Service.isBusy(response)) {
                throw service.unavailable("status " + response.status() + " for its WSDL");
            }
            add(
                    Xml.read(response)
                            .filter(root -> response.succeeded()
                                    && Set.of("definitions", "schema").contains(root.getLocalName()))
                            .orElseThrow(() -> unusable(
                                    "is not at the connection's url with " + query + " (status " + response.status()
                                            + ")",
                                    "Save it as a file, and name that as the connection's 'wsdl'.")),
                    location -> {
                        if (location.contains("?")) {
                            fetch(location.substring(location.indexOf('?')));
                        }
                    });
        }
    }

    private boolean isNew(String location) {
        if (seen.size() > MOST_DOCUMENTS) {
            throw unusable("imports more than " + MOST_DOCUMENTS + " documents", "Give a WSDL of this service alone.");
        }
        return seen.add(location);
    }

    private void add(Element root, Consumer<String> imports) {
        if ("schema".equals(root.getLocalName())) {
            schemas.add(root);
        } else {
            definitions.add(root);
            Xml.children(root, "types").stream()
                    .flatMap(types -> Xml.children(types, "schema").stream())
                    .forEach(schema -> add(schema, imports));
        }
        Stream.concat(Xml.children(root, "import").stream(), Xml.children(root, "include").stream())
                .map(link -> link.getAttribute("location") + link.getAttribute("schemaLocation"))
                .filter(location -> !location.isEmpty())
                .forEach(imports);
    }
}
