package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.Notes;
import dev.coedpilot.engine.symbols.diff.ProjectDiff;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What every rule works from.
 *
 * @param values what calls pass for new parameters, by their names
 */
record RuleContext(
        ProjectDiff diff,
        RestoredProject restored,
        Function<Language, Fixer> fixers,
        Map<String, String> values,
        List<CompilerError> errors,
        Notes notes) {
    Codebase now() {
        return diff.now();
    }

    Fixer fixer(SourceFile file) {
        return fixers.apply(file.language());
    }

    Resolver resolver(SourceFile file) {
        return now().resolver(file.language());
    }

    /**
     * The sure uses, and the unsettled ones on which the compiler has a new error.
     *
     * @param explains whether the change can be the cause of an error
     */
    List<Use> confirmed(Usages usages, Predicate<CompilerError> explains) {
        Stream<Use> proven = usages.unsettled().stream()
                .filter(use -> errors.stream()
                        .anyMatch(error -> error.isAt(use)
                                && explains.test(error)
                                && usages.unsettled().stream()
                                                .filter(error::isAt)
                                                .count()
                                        == 1));
        return Stream.concat(usages.uses().stream(), proven).toList();
    }

    /** Whether a changed method still has to match those that it overrode, rather than being one of its own, or overriding another. */
    boolean staysOverride(Declaration method, Usages usages) {
        if (usages.overridden().isEmpty()) {
            return true;
        }
        boolean mustOverride = method.has(Declaration.Trait.OVERRIDE)
                || usages.overridden().stream().allMatch(each -> each.has(Declaration.Trait.ABSTRACT));
        return mustOverride
                && usages.family()
                        .containsAll(resolver(method.file()).usages(method).overridden());
    }

    static Effect.Sorting sorting(Declaration declaration, Usages usages) {
        Stream<Use> declared =
                Stream.concat(Stream.of(declaration), usages.family().stream()).map(Use::of);
        return new Effect.Sorting(
                declaration,
                Stream.of(declared, usages.uses().stream(), usages.unsettled().stream())
                        .flatMap(uses -> uses)
                        .toList());
    }
}
