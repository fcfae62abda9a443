package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.DeclarationChange.ParametersChanged;
import dev.coedpilot.engine.symbols.diff.ParameterMap;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows changes of parameters into calls, overrides and documentation. */
final class ParameterRule {
    private final RuleContext context;
    private final Map<Declaration, ParametersChanged> changes = new LinkedHashMap<>();
    private final Map<String, String> oldNames;

    /** @param oldNames of everything that was renamed, by its new name */
    ParameterRule(RuleContext context, List<ParametersChanged> changes, Map<String, String> oldNames) {
        this.context = context;
        this.oldNames = oldNames;
        changes.forEach(change -> this.changes.put(change.now(), change));
    }

    List<Effect> effects() {
        List<Effect> effects = new ArrayList<>();
        changes.values()
                .forEach(change -> context.notes()
                        .attempt(
                                change.now().file().path(),
                                () -> usagesOf(change)
                                        .filter(usages -> leads(change, usages))
                                        .map(usages -> effect(change, usages)))
                        .ifPresent(effects::add));
        return effects;
    }

    private Optional<Usages> usagesOf(ParametersChanged change) {
        // Only a compiler can tell what another type breaks.
        return change.parameters().changesCalls()
                        || context.fixer(change.now().file()).hasExactSignatures()
                ? context.restored().usages(change.now(), Optional.of(change.before()))
                : Optional.empty();
    }

    /** Of a family that the user has changed in several places, the first of the topmost stands for all. */
    private boolean leads(ParametersChanged change, Usages usages) {
        return isTopmost(usages)
                && changes.values().stream()
                        .takeWhile(other -> !other.equals(change))
                        .noneMatch(other -> usages.family().contains(other.now())
                                && usagesOf(other).filter(this::isTopmost).isPresent());
    }

    private boolean isTopmost(Usages usages) {
        return usages.overridden().stream().noneMatch(changes::containsKey);
    }

    private Effect effect(ParametersChanged change, Usages usages) {
        Declaration function = change.now();
        Fixer fixer = context.fixer(function.file());
        PendingCalls pending = new PendingCalls(
                context.diff(), change, oldNames, fixer.omittedArgument().isPresent());

        boolean bindsFamily = !usages.isBoundByLibrary()
                && context.staysOverride(function, usages)
                && (usages.overridden().isEmpty() || fixer.hasExactSignatures() || breaksCalls(change.parameters()));
        List<Repair> repairs = new ArrayList<>();
        List<Declaration> rewritten = new ArrayList<>();
        if (bindsFamily) {
            OverrideRewriter overrides = new OverrideRewriter(fixer, change);
            // Another type may be only another spelling, or follow a type argument.
            List<Declaration> stillMatching =
                    change.parameters().changesCalls() || usages.family().isEmpty()
                            ? List.of()
                            : context.resolver(function.file()).usages(function).family();
            usages.family().stream()
                    .filter(member -> !stillMatching.contains(member) || fixer.takeOtherTypes(function, member))
                    .filter(member -> member.signature().isPresent()
                            && !changes.containsKey(member)
                            && !isWrittenForNew(member, change))
                    .forEach(member -> overrides.repair(member).ifPresent(repair -> {
                        repairs.add(repair);
                        if (repair.isResolved() && overrides.getsAll(member)) {
                            rewritten.add(member);
                        }
                    }));
        }
        CallRewriter calls = new CallRewriter(
                context.now(),
                fixer,
                change,
                pending,
                new NewArguments(context.diff(), fixer, change, pending, context.values(), rewritten));
        for (Use use : context.confirmed(usages, error -> true)) {
            boolean isReached = bindsFamily || reaches(use, function);
            if (isReached && use.isCall()) {
                calls.repair(use).ifPresent(repairs::add);
            } else if (isReached && use.role() == Use.Role.DOC) {
                fixer.afterParameterChange(use, change.before(), function).ifPresent(repairs::add);
            } else if (isReached && use.role() == Use.Role.EXACT_REFERENCE && isBrokenReference(use, change)) {
                repairs.add(Repair.unresolved(
                        use.file(),
                        use.name(),
                        "Stands for " + Phrases.name(function) + ", which " + Phrases.parameters(change)));
            }
        }
        return new Effect(
                Effect.key("parameters", change.before()),
                Phrases.name(function) + " " + Phrases.parameters(change),
                function.file().path(),
                function.file().lineOf(function.nameNode().start()),
                Phrases.plainName(function),
                Leftovers.tidied(repairs, fixer),
                change.parameters().added().stream()
                        .map(index -> change.parameters().now().get(index).name())
                        .toList(),
                calls.needs(),
                Optional.of(RuleContext.sorting(function, usages))
                        .filter(unused -> function.kind() != Declaration.Kind.CONSTRUCTOR
                                && change.parameters().changesCalls()),
                Optional.empty());
    }

    private static boolean breaksCalls(ParameterMap map) {
        return !map.removed().isEmpty()
                || map.isReordered()
                || map.added().stream().anyMatch(index -> map.now().get(index).isRequired());
    }

    /** A new member whose list is as long as both cannot be told to be for the old one. */
    private boolean isWrittenForNew(Declaration member, ParametersChanged change) {
        return context.diff()
                        .isNew(
                                member.file(),
                                member.file()
                                        .root()
                                        .at(ParameterList.of(member).whole().start()))
                && member.signature().orElseThrow().parameters().size()
                        == change.parameters().now().size();
    }

    private boolean reaches(Use use, Declaration function) {
        return context.resolver(use.file())
                .declarationOf(use.file(), use.file().root().at(use.name().start()))
                .equals(Optional.of(function));
    }

    /** The type that it is passed as may have been changed with it. */
    private boolean isBrokenReference(Use use, ParametersChanged change) {
        return context.resolver(use.file()).isDangling(use.file(), use.name())
                || context.fixer(use.file()).breaksReference(use, change.before(), change.now());
    }
}
