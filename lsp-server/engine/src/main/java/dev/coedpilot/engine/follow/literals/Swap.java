package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One word, number or version that an edit wrote over another. */
record Swap(Word old, Word fresh) {
    private static final Pattern TOKEN = Pattern.compile(
            "\\d++(?:\\.\\d++){2}(?:[-.+]?[A-Za-z0-9]++){0,6}|\\d++\\.\\d++-(?:SNAPSHOT|dev)|\\d\\w*+(?:\\.\\d\\w*+){0,4}|v(?=\\d++\\.\\d)|[\\p{L}_$][\\p{L}\\p{N}_$]*+|\\S");

    record Word(Line line, int column, String text) {
        String before() {
            return line.text().substring(0, column);
        }

        String after() {
            return line.text().substring(column + text.length());
        }

        Span span() {
            return new Span(column, column + text.length());
        }
    }

    static List<Swap> in(Edit edit, LineRange rangeBefore, FollowInput input) {
        List<Word> before = words(input.before(), edit.path(), rangeBefore);
        List<Word> after = words(input.now(), edit.path(), edit.range());
        return Diff.between(texts(before), texts(after), input.now().cancellation()).hunks().stream()
                .filter(hunk -> hunk.before().size() == 1 && hunk.after().size() == 1)
                .map(hunk -> new Swap(
                        before.get(hunk.before().start()),
                        after.get(hunk.after().start())))
                .toList();
    }

    private static List<Word> words(Codebase codebase, String path, LineRange range) {
        return IntStream.range(range.start(), range.end())
                .mapToObj(number -> new Line(codebase, path, number))
                .filter(line -> line.text().length() <= NameIndex.MAX_LINE_LENGTH)
                .flatMap(line -> wordsOn(line).stream())
                .toList();
    }

    static List<Word> wordsOn(Line line) {
        return TOKEN.matcher(line.text())
                .results()
                .map(token -> new Word(line, token.start(), token.group()))
                .toList();
    }

    private static Text texts(List<Word> words) {
        return new Text(words.stream().map(Word::text).toList());
    }
}
