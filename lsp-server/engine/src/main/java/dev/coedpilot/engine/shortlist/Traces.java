package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.dependency.Dependencies;
import dev.coedpilot.engine.dependency.Similarity;
import dev.coedpilot.engine.history.FileAffinity;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What the edits and the description point to in a project, before anything is weighed. It is made for one moment.
 *
 * @param index remembers its answers
 */
public record Traces(
        Moment moment,
        ProjectIndex project,
        Function<Term, Occurrences> index,
        List<Lead> leads,
        ClueScores clues,
        FileAffinity affinity,
        Similarity similarity,
        Dependencies dependencies) {

    private static final int MAX_NAMES = 20;
    private static final int MAX_LINES = 200;

    /** @param project up to date with the moment */
    public static Traces of(Moment moment, ProjectIndex project, DependencyModel model, Cancellation cancellation) {
        Function<Term, Occurrences> index = project.lookUp(cancellation);
        List<Lead> leads = Leads.of(moment, term -> index.apply(term).rarity());
        return new Traces(
                moment,
                project,
                index,
                leads,
                new ClueScores(moment, leads, index),
                new FileAffinity(moment.recentEdits(), moment.snapshot()),
                new Similarity(moment, project),
                new Dependencies(moment, model));
    }

    boolean isTest(String path) {
        return FileName.isTest(moment.snapshot().withinProject(path));
    }

    boolean namesEditedFile(String path) {
        return moment.recentEdits().stream()
                .anyMatch(edit -> !path.equals(edit.path())
                        && index.apply(stemOf(edit.path())).linesByPath().containsKey(path));
    }

    boolean isNamedByEditedFile(String path) {
        Term stem = stemOf(path);
        return moment.recentEdits().stream()
                .anyMatch(edit -> !path.equals(edit.path()) && project.holds(edit.path(), stem));
    }

    private static Term stemOf(String path) {
        return Term.name(FileName.of(path).stem());
    }

    /** The number of lines, other than new ones, with the least used of these names; NaN if there is none. */
    double leastUse(Set<String> names) {
        return names.stream()
                .filter(name -> !Names.isKeyword(name))
                .limit(MAX_NAMES)
                .mapToDouble(this::oldLinesWith)
                .min()
                .orElse(Double.NaN);
    }

    private long oldLinesWith(String name) {
        Map<String, int[]> lines = index.apply(Term.name(name)).linesByPath();
        long inNewLines = moment.recentEdits().stream()
                .filter(edit -> !edit.createsFile())
                .mapToLong(edit -> IntStream.of(lines.getOrDefault(edit.path(), new int[0]))
                        .filter(edit.range()::contains)
                        .count())
                .sum();
        return index.apply(Term.name(name)).lineCount() - inNewLines;
    }

    /** How many of the first lines with a name look like the heading that declares it. */
    long headingsOf(String name) {

        return index.apply(Term.name(name)).linesByPath().entrySet().stream()
                .flatMap(file -> IntStream.of(file.getValue()).mapToObj(text(file.getKey())::line))
                .limit(MAX_LINES)
                .filter(line -> Layout.isHeadingOf(name, line))
                .count();
    }

    Text text(String path) {
        return moment.snapshot().text(path);
    }

    String line(Spot spot) {
        Text text = text(spot.path());
        return spot.line() >= 0 && spot.line() < text.size() ? text.line(spot.line()) : "";
    }
}
