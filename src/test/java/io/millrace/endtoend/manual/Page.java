package io.millrace.endtoend.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** One Markdown file of the manual. */
record Page(Path file, Node document) {
    private static final Path ROOT =
            Path.of(System.getProperty("millrace.root")).toAbsolutePath().normalize();
    private static final Parser MARKDOWN =
            Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();

    static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>();
        for (String place : List.of("README.md", "docs", "esb-config/examples")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(place))) {
                for (Path file : files.filter(file -> file.toString().endsWith(".md"))
                        .sorted()
                        .toList()) {
                    pages.add(read(file));
                }
            }
        }
        return pages;
    }

    static Page read(Path file) throws IOException {
        return new Page(file, MARKDOWN.parse(Files.readString(file)));
    }

    String name() {
        return ROOT.relativize(file).toString();
    }

    List<FencedCodeBlock> blocks() {
        return below(document, FencedCodeBlock.class).toList();
    }

    /** Where its links and images point. */
    List<String> destinations() {
        return Stream.concat(
                        below(document, Link.class).map(Link::getDestination),
                        below(document, Image.class).map(Image::getDestination))
                .toList();
    }

    /** As GitHub makes them from the headings. */
    Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        for (Heading heading : below(document, Heading.class).toList()) {
            String anchor = below(heading, Node.class)
                    .map(node -> node instanceof Text text
                            ? text.getLiteral()
                            : node instanceof Code code ? code.getLiteral() : "")
                    .collect(Collectors.joining())
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                    .replace(' ', '-');
            String free = anchor;
            for (int repeat = 1; !anchors.add(free); repeat++) {
                free = anchor + "-" + repeat;
            }
        }
        return anchors;
    }

    private static <N extends Node> Stream<N> below(Node parent, Class<N> kind) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .flatMap(child ->
                        Stream.concat(Stream.of(child).filter(kind::isInstance).map(kind::cast), below(child, kind)));
    }
}
