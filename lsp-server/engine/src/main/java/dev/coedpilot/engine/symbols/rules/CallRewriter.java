package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.DeclarationChange.ParametersChanged;
import dev.coedpilot.engine.symbols.rules.ListEditor.Item;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Fixer.Carried;
import dev.coedpilot.engine.syntax.Fixer.Position;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings the calls of a function in line with its new parameters. */
final class CallRewriter {
    private final Codebase now;
    private final Fixer fixer;
    private final ParametersChanged change;
    private final PendingCalls calls;
    private final NewArguments values;
    private final Set<String> needs = new LinkedHashSet<>();
    private final String subject;

    CallRewriter(Codebase now, Fixer fixer, ParametersChanged change, PendingCalls calls, NewArguments values) {
        this.now = now;
        this.fixer = fixer;
        this.change = change;
        this.calls = calls;
        this.values = values;
        subject = "Calls " + Phrases.name(change.now()) + ", which ";
    }

    /** The parameters for which some call so far had no value. */
    List<String> needs() {
        return List.copyOf(needs);
    }

    Optional<Repair> repair(Use use) {
        Optional<CallSite> site = CallSite.of(use);
        if (site.isEmpty()) {
            return Optional.of(Repair.unresolved(use.file(), use.name(), subject + Phrases.parameters(change)))
                    .filter(unused -> change.parameters().now().stream().anyMatch(Parameter::isRequired));
        }
        return calls.pending(site.get())
                .flatMap(old -> rewrite(site.get(), old))
                .or(() -> mistyped(use));
    }

    private Optional<Repair> mistyped(Use use) {
        return change.isRetyped() && now.resolver(use.file().language()).isDangling(use.file(), use.name())
                ? Optional.of(Repair.unresolved(use.file(), use.name(), subject + "now takes other types"))
                : Optional.empty();
    }

    private Optional<Repair> rewrite(CallSite site, Binding old) {
        List<TextEdit> imports = new ArrayList<>();
        ArgumentPlan plan = plan(
                old,
                (parameter, isNeeded) -> values.at(site, parameter, isNeeded).map(value -> {
                    imports.addAll(value.imports());
                    return value.code();
                }));
        Span at = site.use().name();
        String reason = subject + Phrases.parameters(change);
        if (plan.isImpossible() || (!plan.lacking().isEmpty() && old.spreadsKeywords())) {
            // A spread may well hold what is needed now.
            return Optional.of(Repair.unresolved(site.file(), at, reason))
                    .filter(unused ->
                            fixer.hasExactSignatures() || (old.spreadFrom().isEmpty() && !old.spreadsKeywords()));
        }
        if (!plan.lacking().isEmpty()) {
            List<String> names = plan.lacking().stream()
                    .map(Parameter::name)
                    .filter(name -> !name.isEmpty())
                    .toList();
            needs.addAll(names);
            return Optional.of(Repair.unresolved(
                    site.file(),
                    at,
                    names.isEmpty() ? reason : subject + "needs a value for " + Phrases.list(names),
                    passOn(site, old, plan.lacking()).stream().toArray(Repair.Offer[]::new)));
        }
        List<Item> items = plan.items(site.arguments());
        List<TextEdit> edits = site.rewrite(items);
        if (edits.isEmpty()
                || items.stream()
                        .map(item -> item.text()
                                + item.copied().map(site.file()::content).orElse(""))
                        .toList()
                        .equals(site.arguments().stream()
                                .map(argument -> site.file().content(argument.span()))
                                .toList())) {
            return Optional.empty();
        }
        return Optional.of(SideEffects.disturbedBy(items, site)
                .map(why -> Repair.unresolved(
                        site.file(),
                        at,
                        reason + why,
                        new Repair.Offer(
                                "Change the arguments all the same",
                                Stream.concat(imports.stream(), edits.stream()).toList())))
                .orElseGet(() -> new Repair(site.file(), at, reason, edits, imports, List.of())));
    }

    private ArgumentPlan plan(Binding old, ArgumentPlan.Values source) {
        return new ArgumentPlan(change.parameters(), old, fixer.omittedArgument(), source);
    }

    /** Gives the calling function the same parameters, which is then a change of its own. */
    private Optional<Repair.Offer> passOn(CallSite site, Binding old, List<Parameter> lacking) {
        Optional<Declaration> caller = site.file()
                .functionAround(site.position().offset())
                .filter(function -> !fixer.isCalledFromOutside(function))
                .filter(function -> lacking.stream()
                        .allMatch(parameter -> !parameter.name().isEmpty()
                                && site.file().names(parameter.name()).stream()
                                        .noneMatch(
                                                name -> function.node().span().contains(name.span()))));
        if (caller.isEmpty()) {
            return Optional.empty();
        }
        ParameterList list = ParameterList.of(caller.get());
        List<Parameter> own = list.signature().parameters();
        List<Item> items = own.stream().map(list::keeping).collect(Collectors.toCollection(ArrayList::new));
        int index = (int) own.stream()
                .takeWhile(each -> each.takesPosition()
                        && (each.isRequired() || each.text().equals(each.name())))
                .count();
        Set<TextEdit> imports = new LinkedHashSet<>();
        for (Parameter parameter : lacking) {
            Optional<Carried> text = fixer.carry(
                    parameter.text(),
                    new Position(change.now().file(), parameter.span().start()),
                    new Position(site.file(), list.signature().list().start()));
            if (text.isEmpty()) {
                return Optional.empty();
            }
            items.add(index++, Item.of(text.get().code()));
            imports.addAll(text.get().imports());
        }
        ArgumentPlan plan = plan(
                old,
                (parameter, isNeeded) -> lacking.contains(parameter)
                        ? Optional.of(parameter.name())
                        : values.at(site, parameter, isNeeded).map(value -> {
                            imports.addAll(value.imports());
                            return value.code();
                        }));
        List<TextEdit> edits = Stream.of(imports, list.rewrite(items), site.rewrite(plan.items(site.arguments())))
                .flatMap(Collection::stream)
                .toList();
        return Optional.of(new Repair.Offer(
                        "Pass "
                                + Phrases.list(
                                        lacking.stream().map(Parameter::name).toList()) + " on through "
                                + Phrases.name(caller.get()),
                        edits))
                .filter(unused -> !plan.isImpossible());
    }
}
