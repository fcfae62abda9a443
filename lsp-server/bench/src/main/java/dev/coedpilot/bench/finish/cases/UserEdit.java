package dev.coedpilot.bench.finish.cases;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a user does to the clean files.
 *
 * @param edits by the files' old paths
 * @param moves the new paths of files
 */
record UserEdit(
        String summary,
        Map<String, List<TextEdit>> edits,
        Map<String, String> created,
        Map<String, String> moves,
        Map<String, String> values) {
    static UserEdit of(String summary, SourceFile file, TextEdit... edits) {
        return new UserEdit(summary, Map.of(file.path(), List.of(edits)), Map.of(), Map.of(), Map.of());
    }

    UserEdit and(String path, TextEdit edit) {
        Map<String, List<TextEdit>> all = new TreeMap<>(edits);
        all.put(
                path,
                Stream.concat(edits.getOrDefault(path, List.of()).stream(), Stream.of(edit))
                        .toList());
        return new UserEdit(summary, all, created, moves, values);
    }

    UserEdit creating(String path, String content) {
        return new UserEdit(summary, edits, Map.of(path, content), moves, values);
    }

    UserEdit moving(Map<String, String> paths) {
        return new UserEdit(summary, edits, created, paths, values);
    }

    UserEdit passing(Map<String, String> arguments) {
        return new UserEdit(summary, edits, created, moves, arguments);
    }

    Map<String, Text> madeIn(Map<String, Text> clean) {
        Map<String, Text> files = new TreeMap<>(clean);
        edits.forEach((path, own) -> {
            StringBuilder content =
                    new StringBuilder(requireNonNull(clean.get(path)).content());
            own.stream()
                    .sorted(Comparator.comparingInt(
                                    (TextEdit edit) -> edit.span().start())
                            .thenComparingInt(edit -> edit.span().end())
                            .reversed())
                    .forEach(edit ->
                            content.replace(edit.span().start(), edit.span().end(), edit.text()));
            files.put(path, Text.of(content.toString()));
        });
        moves.forEach((path, to) -> files.put(to, files.remove(path)));
        created.forEach((path, content) -> files.put(path, Text.of(content)));
        return files;
    }
}
