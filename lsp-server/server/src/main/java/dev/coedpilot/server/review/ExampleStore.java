package dev.coedpilot.server.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.coedpilot.engine.review.Comment;
import dev.coedpilot.engine.review.llm.Example;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The user's examples, in a file of JSON lines that only grows. Each line has its format's version, so that releases
 * can share the file.
 */
public record ExampleStore(Path file) {
    private static final int VERSION = 1;

    /** A line of the store or of a file to import. Its secrets are masked, as an earlier release may have stored some. */
    public static Example parse(Fields row) {
        if (row.positive("version").filter(version -> version != VERSION).isPresent()) {
            throw new BadInputException("this release reads only version " + VERSION);
        }
        Text before = Text.of(row.required("before"));
        Text after = Text.of(row.required("after"));
        if (before.equals(after)) {
            throw new BadInputException("before and after are the same");
        }
        String comment = Comment.parse(row.required("comment")).text();
        return row.text("intention")
                .filter(text -> !text.isBlank())
                .map(intention -> Example.meaning(intention, comment, before, after))
                .orElseGet(() -> Example.of(comment, before, after));
    }

    /** All that can be read; none if there is no file yet. */
    public List<Example> read(Consumer<String> warnings) {
        List<Example> examples = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        try {
            if (!Files.notExists(file)) {
                JsonLines.read(file, line -> {
                    try {
                        examples.add(parse(line.fields()));
                    } catch (BadInputException e) {
                        faults.add("line " + line.number() + ": " + e.getMessage());
                    }
                });
            }
        } catch (BadInputException e) {
            warnings.accept(String.valueOf(e.getMessage()));
        }
        if (!faults.isEmpty()) {
            warnings.accept("Left out " + faults.size() + " of the examples in " + file + ", such as " + faults.get(0));
        }
        return examples;
    }

    /** Returns how many of them were new. */
    public int add(List<Example> examples) {
        Set<Example> fresh = new LinkedHashSet<>(examples);
        read(fault -> {}).forEach(fresh::remove);
        if (fresh.isEmpty()) {
            return 0;
        }
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            // One append does not mix with another process's.
            Files.write(
                    file,
                    ((endsLine() ? "" : "\n")
                                    + fresh.stream().map(ExampleStore::line).collect(Collectors.joining()))
                            .getBytes(UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw FileFaults.of("write", file, e);
        }
        return fresh.size();
    }

    /** A write that was cut short must not take the next line with it. */
    private boolean endsLine() throws IOException {
        if (Files.notExists(file) || Files.size(file) == 0) {
            return true;
        }
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Files.size(file) - 1);
            return in.read() == '\n';
        }
    }

    private static String line(Example example) {
        return JsonNodeFactory.instance
                        .objectNode()
                        .put("version", VERSION)
                        .put("comment", example.comment())
                        .put("intention", example.intention())
                        .put("before", example.code().content())
                        .put("after", example.revised().content())
                + "\n";
    }
}
