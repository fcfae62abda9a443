package dev.coedpilot.syntax.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Checks a resolver against a {@link Fixture} with marks: {@code ⟦a⟧} is the declaration asked about, {@code «a»} a use or
 * one of its family, and {@code ‹a›} unsettled. Whatever has no mark must be found to be neither.
 */
public final class MarkedUsages {
    private MarkedUsages() {}

    public static Usages check(String marked) {
        Map<String, String> expected = Fixture.files(marked);
        Codebase codebase = Fixture.codebase(withoutMarks(marked));
        String path = expected.keySet().stream()
                .filter(each -> expected.get(each).contains("⟦"))
                .findFirst()
                .orElseThrow();
        int offset = withoutMarks(
                        expected.get(path).substring(0, expected.get(path).indexOf('⟦')))
                .length();
        SourceFile file = codebase.file(path).orElseThrow();
        Declaration declaration = file.declarations().stream()
                .filter(each -> each.nameNode().start() == offset)
                .findFirst()
                .orElseThrow(() -> new AssertionError("nothing is declared at the mark, only " + file.declarations()));

        Usages usages = codebase.resolver(file.language()).usages(declaration);

        List<Mark> marks =
                new ArrayList<>(List.of(new Mark(path, declaration.nameNode().span(), "⟦", "⟧")));
        usages.family()
                .forEach(each ->
                        marks.add(new Mark(each.file().path(), each.nameNode().span(), "«", "»")));
        usages.uses().forEach(use -> marks.add(new Mark(use.file().path(), use.name(), "«", "»")));
        usages.unsettled().forEach(use -> marks.add(new Mark(use.file().path(), use.name(), "‹", "›")));
        marks.sort(Comparator.comparingInt(mark -> -mark.span().start()));
        Map<String, String> actual = Fixture.files(withoutMarks(marked));
        marks.forEach(mark -> actual.put(mark.path(), mark.in(actual.get(mark.path()))));
        expected.forEach((each, text) -> assertThat(actual.get(each)).as(each).isEqualTo(text));
        return usages;
    }

    private record Mark(String path, Span span, String open, String close) {
        String in(String text) {
            return new StringBuilder(text)
                    .insert(span.end(), close)
                    .insert(span.start(), open)
                    .toString();
        }
    }

    private static String withoutMarks(String text) {
        return text.replaceAll("[⟦⟧«»‹›]", "");
    }
}
