package io.millrace.endtoend.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
    private static final Pattern CONFIG_KEY =
            Pattern.compile("(?m)^(connections|pipelines|sources?|targets|steps|tables|broker):");

    @TempDir
    Path directory;

    @Test
    void theConfigReaderTakesEverySample() throws IOException {
        List<String> faults = new ArrayList<>();
        int samples = 0;
        for (Page page : Page.all()) {
            for (FencedCodeBlock block : page.blocks()) {
                String place =
                        page.name() + ":" + (block.getSourceSpans().get(0).getLineIndex() + 1);
                // Another program's YAML has its file's name after the language, as in "yaml compose.yaml".
                if (block.getInfo().matches("ya?ml")
                        || CONFIG_KEY.matcher(block.getLiteral()).find()) {
                    for (Sample sample : Sample.of(block.getLiteral())) {
                        samples++;
                        List<String> refusals = sample.refusals(directory);
                        if (!refusals.isEmpty()) {
                            faults.add("\n" + place + " fits nowhere in a config:\n"
                                    + String.join("\n", refusals).indent(4));
                        }
                    }
                }
            }
        }
        assertThat(faults).isEmpty();
        assertThat(samples).isGreaterThan(40);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "source: {type: log, connection: shop, tabels: [a]}\n",
                "- filter: row.total >\n",
                "tables: {orders: {mode: scd4}}\n",
                "format: {type: csv, delimeter: ';'}\n"
            })
    void aWrongSampleFitsNowhere(String yaml) throws IOException {
        assertThat(new Sample(yaml).refusals(directory)).isNotEmpty();
    }

    @Test
    void everyWholeJavaFileCompiles() throws IOException {
        List<String> files = new ArrayList<>();
        for (Page page : Page.all()) {
            for (FencedCodeBlock block : page.blocks()) {
                // A whole file has its name after the language, as in "java Lines.java".
                if (block.getInfo().startsWith("java ")) {
                    Path file = directory.resolve(block.getInfo().substring("java ".length()));
                    files.add(Files.writeString(file, block.getLiteral()).toString());
                }
            }
        }
        assertThat(files).isNotEmpty();

        List<String> arguments = new ArrayList<>(List.of("-proc:none"));
        arguments.addAll(files);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }

    @Test
    void everyRelativeLinkLeadsToAFileAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        int links = 0;
        for (Page page : Page.all()) {
            for (String link : page.destinations()) {
                if (!link.matches("[a-z]+:.*")) {
                    links++;
                    String[] parts = link.split("#", 2);
                    Path file = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
                    if (!Files.exists(file)
                            || (parts.length > 1 && !Page.read(file).anchors().contains(parts[1]))) {
                        broken.add(page.name() + ": " + link);
                    }
                }
            }
        }
        assertThat(broken).isEmpty();
        assertThat(links).isGreaterThan(100);
    }
}
