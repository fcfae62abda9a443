package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The declarations that are one thing: a prototype and its definition, or a method and its implementations. */
final class Families {
    private final NameIndex index;
    private final Dialect dialect;
    private final Visibility visibility;
    private final Types types;
    private final Map<Binding, Set<Binding>> families = new HashMap<>();

    Families(NameIndex index, Dialect dialect, Visibility visibility, Types types) {
        this.index = index;
        this.dialect = dialect;
        this.visibility = visibility;
        this.types = types;
    }

    /** With itself. */
    Set<Binding> of(Binding binding) {
        Set<Binding> known = families.get(binding);
        if (known != null) {
            return known;
        }
        List<Binding> namesakes = namesakes(binding);
        Set<Binding> family = new LinkedHashSet<>(List.of(binding));
        Deque<Binding> open = new ArrayDeque<>(family);
        while (!open.isEmpty()) {
            Binding member = open.pop();
            for (Binding other : namesakes) {
                if (!family.contains(other) && areJoined(member, other)) {
                    family.add(other);
                    open.push(other);
                }
            }
        }
        family.forEach(member -> families.put(member, family));
        return family;
    }

    private List<Binding> namesakes(Binding binding) {
        String name = binding.name().text();
        return (binding.site().isLocal() ? index.declaredIn(binding.file(), name) : index.nonLocal(name))
                .stream().filter(each -> each.site().is(binding.site().kind())).toList();
    }

    private boolean areJoined(Binding one, Binding other) {
        if (one.site().isLocal()) {
            // The alternatives of a pattern each bind it.
            return one.site().scope().equals(other.site().scope());
        }
        return (repeats(one, other) && isDefinedInOneFile(one)) || overrides(one, other) || overrides(other, one);
    }

    private boolean repeats(Binding one, Binding other) {
        return mayRepeat(one, other)
                && (isInC(one) || isInC(other) || parameters(one).equals(parameters(other)));
    }

    private static boolean isInC(Binding binding) {
        return binding.file().path().endsWith(".c");
    }

    private boolean mayRepeat(Binding one, Binding other) {
        Site first = one.site();
        Site second = other.site();
        if (!first.has(Mark.REPEATABLE)
                || !second.has(Mark.REPEATABLE)
                || first.has(Mark.MACRO) != second.has(Mark.MACRO)
                || ((first.has(Mark.FILE_ONLY) || second.has(Mark.FILE_ONLY))
                        && !one.file().equals(other.file()))) {
            return false;
        }
        List<String> around = visibility.containers(one.name());
        List<String> aroundOther = visibility.containers(other.name());
        return around.equals(aroundOther)
                || (first.has(Mark.OUT_OF_LINE) && Nodes.endsWith(aroundOther, around))
                || (second.has(Mark.OUT_OF_LINE) && Nodes.endsWith(around, aroundOther));
    }

    /** Otherwise they may belong to different programs. */
    private boolean isDefinedInOneFile(Binding binding) {
        return namesakes(binding).stream()
                        .filter(each -> each.site().has(Mark.DEFINITION) && repeats(binding, each))
                        .map(Binding::file)
                        .distinct()
                        .count()
                <= 1;
    }

    boolean overrides(Binding lower, Binding upper) {
        return (lower.site().has(Mark.OVERRIDE) || upper.site().has(Mark.VIRTUAL))
                && isBelow(lower, upper)
                && (parameters(lower).equals(parameters(upper)) || differOnlyByTypeArguments(lower, upper));
    }

    private boolean differOnlyByTypeArguments(Binding lower, Binding upper) {
        return parameters(lower).size() == parameters(upper).size()
                && (lower.site().has(Mark.OVERRIDE) || hasTypeParameter(upper))
                && !isOverloaded(lower)
                && !isOverloaded(upper);
    }

    private boolean hasTypeParameter(Binding function) {
        return parameters(function).stream()
                .flatMap(type -> index.declaredIn(function.file(), type).stream())
                .anyMatch(each -> each.site().is(Kind.TYPE) && each.site().isLocal());
    }

    private boolean isOverloaded(Binding function) {
        return namesakes(function).stream()
                .anyMatch(each -> !each.equals(function)
                        && each.site().holder().equals(function.site().holder()));
    }

    private boolean isBelow(Binding lower, Binding upper) {
        if (!lower.site().isMember()
                || !upper.site().isMember()
                || upper.site().contract().isPresent()) {
            return false;
        }
        Optional<Binding> above = types.holderOf(upper);
        Optional<Binding> below = lower.site().contract().isPresent()
                ? types.typeAt(lower.file(), lower.site().contract().get())
                : types.holderOf(lower)
                        .filter(holder -> above.filter(of(holder)::contains).isEmpty());
        return above.isPresent()
                && below.filter(type -> types.lineage(type).types().contains(above.get()))
                        .isPresent();
    }

    /** Those outside its family that may yet belong to it, as their types may only be spelled differently. */
    List<Binding> doubtful(Binding binding) {
        if (binding.site().isLocal()) {
            return List.of();
        }
        Set<Binding> family = of(binding);
        return namesakes(binding).stream()
                .filter(other -> !family.contains(other))
                .filter(other -> family.stream()
                        .anyMatch(member ->
                                parameters(member).size() == parameters(other).size()
                                        && (mayRepeat(member, other)
                                                || mayOverride(member, other)
                                                || mayOverride(other, member))))
                .toList();
    }

    private boolean mayOverride(Binding lower, Binding upper) {
        return isBelow(lower, upper)
                ? lower.site().has(Mark.OVERRIDE) || upper.site().has(Mark.VIRTUAL)
                : lower.site().has(Mark.OVERRIDE)
                        && upper.site().isMember()
                        && !upper.site().has(Mark.OVERRIDE)
                        && isBoundByLibrary(lower);
    }

    /** Whether the family overrides something that the project does not declare. */
    boolean isBoundByLibrary(Binding binding) {
        List<Binding> declared = of(binding).stream()
                .filter(each -> !each.site().has(Mark.OUT_OF_LINE))
                .toList();
        return !declared.isEmpty()
                && declared.stream().allMatch(each -> each.site().has(Mark.OVERRIDE));
    }

    private List<String> parameters(Binding binding) {
        return dialect.parameterTypes(binding.site());
    }
}
