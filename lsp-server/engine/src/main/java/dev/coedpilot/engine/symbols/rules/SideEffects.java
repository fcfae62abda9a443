package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.symbols.rules.ListEditor.Item;
import dev.coedpilot.engine.syntax.Call.Argument;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells where a call would do something else with its new arguments, as working them out changes something. */
final class SideEffects {
    private static final Set<String> SIGNS = Set.of("++", "--", "+=", "-=", "|=", ":=", "<-", "await", "yield");

    /** What stands after one of these runs later, if at all. */
    private static final Set<String> FUNCTION_SIGNS = Set.of("->", "=>", "lambda", "func", "function");

    /** No resolver can tell whether a library's function changes anything, but these names say so. */
    private static final Set<String> VERBS = Set.of(
            "consume",
            "decrement",
            "dequeue",
            "increment",
            "next",
            "poll",
            "pop",
            "read",
            "recv",
            "remove",
            "shift",
            "take");

    private SideEffects() {}

    /** The end of a reason; empty if the new arguments lose no evident effect, and keep their order. */
    static Optional<String> disturbedBy(List<Item> items, CallSite site) {
        List<Span> effects = site.arguments().stream()
                .map(Argument::value)
                .filter(value -> isEvident(site.file(), value))
                .toList();
        List<Span> kept = items.stream()
                .flatMap(item -> item.copied().stream())
                .flatMap(copied -> effects.stream().filter(copied::contains))
                .toList();
        return effects.isEmpty() || (kept.equals(effects) && !passesItsReader(items, site, effects))
                ? Optional.empty()
                : Optional.of(
                        kept.size() < effects.size()
                                ? ", but the argument that would go has a side effect"
                                : ", but its arguments have side effects that would come in another order");
    }

    /** As in {@code f(i++, i)}, whose arguments cannot be swapped. */
    private static boolean passesItsReader(List<Item> items, CallSite site, List<Span> effects) {
        List<Span> order =
                items.stream().flatMap(item -> item.copied().stream()).toList();
        return IntStream.range(0, order.size())
                .anyMatch(index -> order.subList(index + 1, order.size()).stream()
                        .filter(later -> later.start() < order.get(index).start())
                        .filter(later -> effects.stream()
                                .anyMatch(effect -> later.contains(effect)
                                        || order.get(index).contains(effect)))
                        .anyMatch(later -> !Collections.disjoint(
                                names(site.file(), later), names(site.file(), order.get(index)))));
    }

    private static Set<String> names(SourceFile file, Span span) {
        return file.root().tokensIn(span).stream()
                .filter(Node::isName)
                .map(Node::text)
                .collect(Collectors.toSet());
    }

    private static boolean isEvident(SourceFile file, Span argument) {
        return file.root().tokensIn(argument).stream()
                .takeWhile(token -> !FUNCTION_SIGNS.contains(token.type()))
                .anyMatch(token -> SIGNS.contains(token.type())
                        || (token.isName()
                                && saysSo(Names.words(token.text()))
                                && file.language().callAt(token).isPresent()));
    }

    /** As {@code readInt} and {@code getAndIncrement} do, but not {@code hasNext}. */
    private static boolean saysSo(List<String> words) {
        int verb = words.indexOf("and") + 1;
        return verb < words.size() && (VERBS.contains(words.get(0)) || VERBS.contains(words.get(verb)));
    }
}
