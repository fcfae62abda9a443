package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.DeclarationChange.Renamed;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells where the old name of a renamed declaration still stands for something, so that its code is not broken. */
final class OldName {
    /** With a type or not, and neither a comparison nor an arrow. */
    private static final Pattern ASSIGNED = Pattern.compile("[ \\t]*(:[^=\\n]*)?=(?![=>])");

    private final RuleContext context;
    private final Renamed rename;
    private final Declaration renamed;

    OldName(RuleContext context, Renamed rename) {
        this.context = context;
        this.rename = rename;
        renamed = rename.declaration();
    }

    /** As in {@code Old = New} or {@code self.old = cached(self.new)}, newly written in the declaration's file. */
    boolean isKeptAsAlias(Usages usages) {
        SourceFile file = renamed.file();
        Set<Span> own = Stream.concat(
                        RuleContext.sorting(renamed, usages).related().stream(),
                        file.declarations().stream()
                                .filter(each -> !each.isLocal())
                                .map(Use::of))
                .filter(use -> use.file().equals(file))
                .map(Use::name)
                .collect(Collectors.toSet());
        return !renamed.isLocal()
                && file.names(rename.from()).stream()
                        .anyMatch(name -> context.diff().isNew(file, name)
                                && own.contains(name.span())
                                && isAssignedNewName(file, name));
    }

    private boolean isAssignedNewName(SourceFile file, Node name) {
        Matcher sign = ASSIGNED.matcher(file.content())
                .region(name.end(), file.content().length());
        return sign.lookingAt()
                && name.ancestors()
                        .filter(around -> around.end() > sign.end())
                        .limit(1)
                        .flatMap(assignment -> assignment.tokensIn(new Span(sign.end(), assignment.end())).stream())
                        .anyMatch(token -> token.isName() && token.hasText(rename.to()));
    }

    /** For one that is a use once the rename is turned back. */
    boolean meansSomethingElse(Use use) {
        return callsWhatWasHidden(use) || meansNewParameter(use) || meantAnotherVariable(use);
    }

    /** Rewritten code may have given a local a wider scope, in which its old name would hide another that is in use. */
    private boolean meantAnotherVariable(Use use) {
        SourceFile file = use.file();
        return renamed.isLocal()
                && renamed.kind() == Declaration.Kind.VARIABLE
                && rename.baseline().isPresent()
                && context.diff()
                        .changedAt(file.path())
                        .flatMap(changed -> changed.keptFrom(
                                        file.root().at(use.name().start()))
                                .flatMap(old -> context.diff()
                                        .before()
                                        .resolver(file.language())
                                        .declarationOf(changed.before(), old)))
                        .filter(meant ->
                                !meant.nameNode().equals(rename.baseline().get().nameNode()))
                        .isPresent()
                && !context.resolver(file).isDangling(file, use.name());
    }

    /** The old name may have been freed for a parameter, which the code in its function then means. */
    private boolean meansNewParameter(Use use) {
        SourceFile file = use.file();
        return !renamed.isLocal()
                && file.functionAround(use.name().start()).flatMap(Declaration::signature).stream()
                        .flatMap(signature -> signature.parameters().stream())
                        .anyMatch(parameter -> parameter.name().equals(file.content(use.name())))
                && context.resolver(file)
                        .declarationOf(file, file.root().at(use.name().start()))
                        .filter(meant -> meant.kind() == Declaration.Kind.PARAMETER
                                && context.diff().isNew(meant.file(), meant.nameNode()))
                        .isPresent();
    }

    /** A variable may have hidden a function of its name, which code can call again once the variable has gone. */
    private boolean callsWhatWasHidden(Use use) {
        SourceFile file = use.file();
        Node token = file.root().at(use.name().start());
        return renamed.isLocal()
                && renamed.signature().isEmpty()
                && file.language()
                        .callAt(token)
                        .filter(call -> renamed.node().span().contains(use.name())
                                || context.diff()
                                        .isNew(file, file.root().at(call.list().start() - 1)))
                        .isPresent()
                && !context.resolver(file).isDangling(file, use.name());
    }

    /**
     * Where a later assignment now declares the old name, the user may have split one variable in two. That is so if the
     * new name is in use, and nothing before that assignment still reads the old one.
     */
    List<Use> withoutLaterVariable(List<Use> pending) {
        SourceFile file = renamed.file();
        Optional<Declaration> scope = renamed.owner();
        Optional<Declaration> later = file.declarations().stream()
                .filter(each -> each.kind() == Declaration.Kind.VARIABLE
                        && each.nameNode().hasText(rename.from())
                        && each.owner().equals(scope)
                        && !each.equals(renamed))
                .filter(each -> pending.stream()
                        .anyMatch(use -> use.file().equals(file)
                                && use.name().equals(each.nameNode().span())))
                .findFirst();
        if (later.isEmpty()) {
            return pending;
        }
        Predicate<Span> isInScope =
                span -> scope.map(owner -> owner.node().span().contains(span)).orElse(true);
        int end = file.wholeLines(later.get().node().span()).end();
        boolean isReadBefore = pending.stream()
                .anyMatch(use -> use.file().equals(file)
                        && isInScope.test(use.name())
                        && use.name().start() < end
                        && !use.name().equals(later.get().nameNode().span()));
        boolean isNewNameUsed = file.names(rename.to()).stream()
                        .filter(name -> isInScope.test(name.span()))
                        .count()
                > 1;
        return isNewNameUsed && !isReadBefore
                ? pending.stream()
                        .filter(use -> scope.isPresent() && !(use.file().equals(file) && isInScope.test(use.name())))
                        .toList()
                : pending;
    }
}
