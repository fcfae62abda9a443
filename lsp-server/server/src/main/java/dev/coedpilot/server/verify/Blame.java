package dev.coedpilot.server.verify;

import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.patch.Plan;
import dev.coedpilot.server.patch.PlannedFix;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which errors a written plan has added, and which of its fixes did. */
final class Blame {
    private static final WrittenFile UNTOUCHED = new WrittenFile(List.of());

    private final Plan plan;
    private final Snapshot before;
    private final Snapshot after;
    private final Map<String, String> oldPaths = new HashMap<>();
    private final Map<String, WrittenFile> files = new HashMap<>();
    private final Map<String, List<PlannedFix>> fixesByPath;

    /** The messages of the first run, by the lines of the old text. */
    private final Map<Place, Set<String>> earlier = new HashMap<>();

    Blame(Plan plan, Snapshot before, List<CompilerError> errorsBefore) {
        this.plan = plan;
        this.before = before;
        after = plan.appliedTo(before);
        plan.newPaths().forEach((path, newPath) -> oldPaths.put(newPath, path));
        plan.changes().files().forEach(patch -> files.put(patch.path(), new WrittenFile(patch.withImports())));
        fixesByPath = plan.fixes().stream()
                .collect(Collectors.groupingBy(fix -> fix.place().path()));
        errorsBefore.forEach(error -> earlier.computeIfAbsent(
                        new Place(error.path(), file(error.path()).ofOld(error.line())), unused -> new HashSet<>())
                .add(withoutNumbers(error.message())));
    }

    /** The project as the plan leaves it. */
    Snapshot after() {
        return after;
    }

    boolean isNew(CompilerError error) {
        return !earlier.getOrDefault(oldPlace(error), Set.of()).contains(withoutNumbers(error.message()));
    }

    /** None if nothing ties a new error to a fix. An earlier error may then have hidden it. */
    List<PlannedFix> causes(CompilerError error) {
        String path = oldPath(error);
        Optional<Replacement> writer = file(path).writerOf(error.line());
        if (writer.isEmpty()) {
            return plan.fixes().stream()
                    .filter(fix -> (!fix.isKnown() || fix.place().path().equals(path)) && breaksFromAfar(fix, error))
                    .toList();
        }
        // A compiler that missed the old name could not check the rest of the line.
        boolean wasHidden = earlier.containsKey(oldPlace(error)) && onlyRenames(writer.get(), before.text(path));
        return fixesByPath.getOrDefault(path, List.of()).stream()
                .filter(fix -> !(wasHidden && fix.isKnown()) && hasPartIn(fix, writer.get()))
                .toList();
    }

    /** Merging may have put the imports of several fixes into one replacement. */
    private static boolean hasPartIn(PlannedFix fix, Replacement written) {
        return replacements(fix)
                .anyMatch(own -> own.range().collidesWith(written.range())
                        && (!own.range().isEmpty() || !Collections.disjoint(own.lines(), written.lines())));
    }

    /** As when it removed the last use of a variable, or a guess changed a declaration. */
    private boolean breaksFromAfar(PlannedFix fix, CompilerError error) {
        Text base = before.text(fix.place().path());
        Set<String> atError = names(after.find(error.path())
                .map(text -> text.lines(text.clamp(error.line(), error.line() + 1)))
                .orElse(List.of()));
        return replacements(fix)
                .filter(each -> !(fix.isKnown() && onlyRenames(each, base)))
                .anyMatch(each -> {
                    Set<String> old = names(base.lines(each.range()));
                    Set<String> now = names(each.lines());
                    return atError.stream()
                            .filter(name -> fix.isKnown()
                                    ? old.contains(name) && !now.contains(name)
                                    : old.contains(name) != now.contains(name))
                            .anyMatch(error::mentions);
                });
    }

    private static boolean onlyRenames(Replacement replacement, Text base) {
        List<Token> old = Lexer.tokens(base.lines(replacement.range()));
        List<Token> now = Lexer.tokens(replacement.lines());
        Set<String> oldNames = names(base.lines(replacement.range()));
        return old.size() == now.size()
                && IntStream.range(0, old.size())
                        .filter(index ->
                                !old.get(index).text().equals(now.get(index).text()))
                        .allMatch(index -> old.get(index).isName()
                                && now.get(index).isName()
                                && !oldNames.contains(now.get(index).text()));
    }

    private static Set<String> names(List<String> lines) {
        return Lexer.tokens(lines).stream()
                .filter(Token::isName)
                .map(Token::text)
                .collect(Collectors.toSet());
    }

    private static Stream<Replacement> replacements(PlannedFix fix) {
        return fix.changes().files().stream().flatMap(patch -> patch.withImports().stream());
    }

    private Place oldPlace(CompilerError error) {
        return new Place(oldPath(error), file(oldPath(error)).ofNew(error.line()));
    }

    private String oldPath(CompilerError error) {
        return oldPaths.getOrDefault(error.path(), error.path());
    }

    private WrittenFile file(String path) {
        return files.getOrDefault(path, UNTOUCHED);
    }

    /** A message may name another line, which shifts too. */
    private static String withoutNumbers(String message) {
        return message.replaceAll("(?<=:|line )\\d+", "");
    }
}
