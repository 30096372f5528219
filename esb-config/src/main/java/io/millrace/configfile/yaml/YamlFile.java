package io.millrace.configfile.yaml;

import io.millrace.config.Size;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads YAML text into a {@link Value}. A problem that leaves nothing to read throws {@link Findings.Reported}. */
public final class YamlFile {
    static final int DEEPEST = 40;
    private static final int LARGEST = 2 << 20;

    private YamlFile() {}

    /** The bytes of a file, wherever they are kept. */
    @FunctionalInterface
    public interface Content {
        InputStream open() throws IOException;
    }

    public static Value read(Content content, Findings findings) {
        return parse(text(content, findings), findings);
    }

    public static Value parse(String text, Findings findings) {
        LoaderOptions options = new LoaderOptions();
        options.setNestingDepthLimit(DEEPEST);
        // The tree bounds what aliases expand to, which is what costs; their number is harmless.
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        Resolver everythingIsText = new Resolver() {
            @Override
            protected void addImplicitResolvers() {}
        };
        Node root;
        try {
            root = new Composer(new ParserImpl(new StreamReader(text), options), everythingIsText, options)
                    .getSingleNode();
        } catch (YAMLException e) {
            throw SyntaxErrors.report(e, text, findings);
        }
        if (root == null) {
            throw findings.report(
                    Place.FILE, "empty-config", "the file is empty", "Write a first config with 'millrace init'.");
        }
        return new Tree(findings).build(root);
    }

    private static String text(Content content, Findings findings) {
        try (InputStream in = content.open()) {
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw findings.report(
                        Place.FILE,
                        "config-too-large",
                        "the file is larger than " + new Size(LARGEST),
                        "Check that this is the config file. Patterns such as \"sales.*\" shorten lists of tables.");
            }
            StringWriter text = new StringWriter();
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (NoSuchFileException | FileNotFoundException e) {
            throw findings.report(
                    Place.FILE,
                    "no-config",
                    "there is no such file",
                    "Name the config file, or write one with 'millrace init'.");
        } catch (CharacterCodingException e) {
            throw findings.report(Place.FILE, "unreadable-config", "the file is not UTF-8 text", "Save it as UTF-8.");
        } catch (IOException e) {
            throw findings.report(
                    Place.FILE,
                    "unreadable-config",
                    "the file cannot be read: " + e,
                    "Name a file that this user may read.");
        }
    }
}
