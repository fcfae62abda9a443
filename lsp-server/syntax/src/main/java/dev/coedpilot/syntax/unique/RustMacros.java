package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.follows;
import static dev.coedpilot.syntax.unique.Nodes.parent;
import static dev.coedpilot.syntax.unique.Nodes.precedes;

import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the names among a macro's tokens and in its format string, for which the grammar has no tree. */
final class RustMacros {
    /** The macros that take a format string, with the number of arguments before it. */
    private static final Map<String, Integer> FORMATTING = Stream.of(
                    Map.entry(
                            "print println eprint eprintln format format_args panic todo unimplemented unreachable", 0),
                    Map.entry("trace debug info warn error bail anyhow", 0),
                    Map.entry("write writeln assert debug_assert ensure", 1),
                    Map.entry("assert_eq assert_ne debug_assert_eq debug_assert_ne", 2))
            .flatMap(row -> Arrays.stream(row.getKey().split(" ")).map(name -> Map.entry(name, row.getValue())))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Set<String> EVALUATING = Set.of("vec", "dbg", "matches");
    private static final Set<String> QUOTING = Set.of("stringify", "quote", "cfg");

    /** An odd number of braces, or the start of a placeholder up to its width or precision. */
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\{)(?:\\{\\{)*\\{(\\w*:[^{}]*)?$");

    private RustMacros() {}

    static List<Mention> mentions(Mention word) {
        Node token = word.node();
        if (token.ancestor("attribute").isPresent()) {
            return List.of(word.doubtfulIf(true));
        }
        Node outermost =
                Nodes.through(token.is("string_content") ? parent(token) : token, "token_tree", "token_repetition");
        if (!outermost.is("token_tree")) {
            return List.of();
        }
        List<String> macros = token.ancestors()
                .takeWhile(node -> outermost.span().contains(node.span()))
                .flatMap(node -> macroOf(node).stream())
                .toList();
        boolean isDefinition = parent(outermost).is("macro_rule");
        Mention seen = word.doubtfulIf(macros.stream().anyMatch(QUOTING::contains))
                .veiledIf(isDefinition
                        || !macros.stream()
                                .allMatch(name -> FORMATTING.containsKey(name) || EVALUATING.contains(name)));
        if (token.is("string_content")) {
            return placeholder(seen, outermost).stream().toList();
        }
        return token.isName() ? name(seen, outermost) : List.of();
    }

    private static Optional<String> macroOf(Node tree) {
        return Nodes.previous(tree)
                .filter(mark -> tree.is("token_tree") && mark.is("!"))
                .flatMap(Nodes::previous)
                .flatMap(Rust::head)
                .map(Node::text);
    }

    private static Optional<Mention> placeholder(Mention word, Node outermost) {
        Matcher start = PLACEHOLDER.matcher(word.textBefore());
        if (!start.find()
                || !(start.group(1) == null
                        ? word.isFollowedBy("}") || word.isFollowedBy(":")
                        : word.isFollowedBy("$"))) {
            return Optional.empty();
        }
        Node string = parent(word.node());
        List<Node> arguments = parent(string).children();
        if (arguments.stream().anyMatch(each -> each.hasText(word.name()) && precedes(each, "="))) {
            return Optional.empty();
        }
        long position = arguments.stream()
                .filter(each -> each.is(",") && each.start() < string.start())
                .count();
        Optional<Integer> expected = macroOf(parent(string)).map(FORMATTING::get);
        if (expected.isPresent() && expected.get() != position) {
            return Optional.empty();
        }
        return Optional.of(Rust.unqualified(word)
                .fitting(site -> site.is(Kind.VARIABLE) || site.is(Kind.PARAMETER))
                .doubtfulIf(expected.isEmpty() || mayBeBound(word.name(), outermost)));
    }

    private static List<Mention> name(Mention word, Node outermost) {
        Node name = word.node();
        Node tree = parent(name);
        boolean isCalled = word.isFollowedBy("(") || word.isFollowedBy("::<");
        Optional<Node> before = Nodes.previous(name).flatMap(Nodes::previous);
        if (follows(name, ".")) {
            return List.of(Rust.dotted(word, before.flatMap(Rust::head), isCalled));
        }
        if (follows(name, "'")) {
            return List.of();
        }
        Optional<Node> type = Nodes.previous(tree)
                .filter(each -> tree.children().get(0).is("{") && each.isName() && Nodes.isCapitalised(each))
                .flatMap(Rust::head);
        Mention bound = word.doubtfulIf(mayBeBound(word.name(), outermost));
        if (type.isPresent() && follows(name, "{", ",")) {
            if (precedes(name, ":")) {
                return List.of(Rust.key(word, type));
            }
            if (precedes(name, "}", ",")) {
                return Rust.shorthand(bound, type);
            }
        }
        if (precedes(name, "=") && macroOf(tree).filter(FORMATTING::containsKey).isPresent()) {
            return List.of();
        }
        Mention mention = follows(name, "::")
                ? Rust.qualified(word, before.flatMap(Rust::qualifier))
                : Rust.unqualified(bound).doubtfulIf(precedes(name, ":", "="));
        boolean isMacro = precedes(name, "!");
        boolean isQualifier = precedes(name, "::") && !isCalled;
        return List.of(mention.calledIf(isCalled)
                .fitting(site -> site.has(Mark.MACRO) == isMacro)
                .fitting(site -> isQualifier ? site.is(Kind.TYPE) : !site.has(Mark.MODULE)));
    }

    /** Whether the tokens may hold a pattern or a declaration that gives the name a new meaning. */
    private static boolean mayBeBound(String name, Node tree) {
        if (Character.isUpperCase(name.charAt(0))) {
            return false;
        }
        boolean hasArms = macroOf(tree).equals(Optional.of("matches"));
        boolean isBinding = false;
        boolean isBare = false;
        for (Node token : tree.tokens()) {
            hasArms |= token.is("=>") || token.hasText("matches");
            if (token.is("|")) {
                isBinding = !isBinding;
            } else if (token.is("let", "for", "fn")) {
                isBinding = true;
            } else if (token.is("=", "{") || token.hasText("in")) {
                isBinding &= token.is("{") && !follows(parent(token), "token_tree");
            } else if (token.hasText(name) && !follows(token, ".", "::")) {
                if (isBinding) {
                    return true;
                }
                // What a macro is given first is an expression, and what is called is no binding.
                isBare |= !precedes(token, "token_tree", ".") && token.start() > tree.start() + 1;
            }
        }
        return hasArms && isBare;
    }
}
