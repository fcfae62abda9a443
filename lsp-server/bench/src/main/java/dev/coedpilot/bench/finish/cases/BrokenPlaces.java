package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.bench.finish.cases.Mention.Meaning;
import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.bench.finish.check.Problem;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Turns the errors of an edit into the lines that should be flagged.
 *
 * @param declaration the edited one, as it is now
 */
record BrokenPlaces(
        Checkout checkout, Map<String, Text> files, EditKind kind, String name, Optional<Declaration> declaration) {
    /** One for each line. */
    List<BrokenPlace> of(List<Problem> errors, List<Mention> mentions) {
        Map<Line, BrokenPlace> places = new LinkedHashMap<>();
        if (kind == EditKind.RENAME_AT_USE) {
            declaration
                    .map(Trees::lineOf)
                    .ifPresent(line ->
                            places.put(line, new BrokenPlace(line, line.place(), "the declaration has the old name")));
        }
        for (Problem error : errors) {
            if (!error.rule().equals(Problem.UNUSED) && !isInHeader(error)) {
                places.computeIfAbsent(error.line(), line -> new BrokenPlace(line, extent(error), error.message()));
            }
        }
        if (kind.isRename() || kind == EditKind.DELETE) {
            Set<String> hiding = mentions.stream()
                    .filter(mention -> mention.role() == Mention.Role.IMPORT && places.containsKey(mention.line()))
                    .filter(mention -> !mention.line().textIn(files).contains(name + " as "))
                    .map(mention -> mention.line().path())
                    .collect(Collectors.toSet());
            mentions.stream()
                    .filter(mention -> mention.is(Meaning.SAME)
                            && hiding.contains(mention.line().path())
                            && hasName(mention.line()))
                    .forEach(mention -> places.computeIfAbsent(
                            mention.line(),
                            line -> new BrokenPlace(line, line.place(), "a reference that a broken import hides")));
        }
        return List.copyOf(places.values());
    }

    private boolean hasName(Line line) {
        return Checkout.word(name).matcher(line.textIn(files)).find();
    }

    private Place extent(Problem error) {
        return checkout.parse(files, error.line().path())
                .filter(unused -> !(kind.isRename() && hasName(error.line())))
                .map(file -> Trees.extent(Trees.at(file, error.line(), error.column()), file, name))
                .orElse(error.line().place());
    }

    /** From its annotations to its name, where the error is about what the user has just written. */
    private boolean isInHeader(Problem error) {
        return isIn(error, own -> new Span(own.node().start(), own.nameNode().end()));
    }

    /** Whether the function has an error past its name that is not at a call of itself. */
    boolean isBodyBroken(List<Problem> errors, List<Mention> mentions) {
        return errors.stream()
                .filter(error -> isIn(
                        error, own -> new Span(own.nameNode().end(), own.node().end())))
                .anyMatch(error -> mentions.stream()
                        .noneMatch(mention -> mention.is(Meaning.SAME)
                                && mention.role() == Mention.Role.CALL
                                && error.line().isIn(mention.extent())));
    }

    private boolean isIn(Problem error, Function<Declaration, Span> part) {
        return declaration
                .filter(own -> own.file().path().equals(error.line().path()))
                .filter(own -> part.apply(own)
                        .contains(own.file().lineStart(error.line().index()) + error.column()))
                .isPresent();
    }
}
