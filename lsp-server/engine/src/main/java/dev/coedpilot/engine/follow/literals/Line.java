package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A line of a file in one state of the project. */
record Line(Codebase codebase, String path, int number) {
    Text file() {
        return codebase.snapshot().text(path);
    }

    String text() {
        return file().line(number);
    }

    Role role() {
        return Role.of(codebase.snapshot().withinProject(path));
    }

    /** Empty outside the file. */
    Optional<Line> below(int lines) {
        int other = number + lines;
        return other >= 0 && other < file().size() ? Optional.of(new Line(codebase, path, other)) : Optional.empty();
    }

    /** The present lines with a term, outside frozen files. */
    static List<Line> with(Term term, FollowInput input) {
        return all(input.linesWith(term), input);
    }

    static List<Line> all(NameIndex.Occurrences occurrences, FollowInput input) {
        List<Line> lines = new ArrayList<>();
        occurrences.linesByPath().forEach((path, numbers) -> {
            input.now().cancellation().check();
            if (new Line(input.now(), path, 0).role() != Role.FROZEN) {
                IntStream.of(numbers).forEach(number -> lines.add(new Line(input.now(), path, number)));
            }
        });
        return lines;
    }
}
