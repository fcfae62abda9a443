package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A word in a string or comment that names something: an export, a slot, a type, a patched name or a link. */
public record Mention(Role role, List<Meaning> meanings) {
    private static final Pattern LINK =
            Pattern.compile(":(?:py:)?(?:attr|class|const|data|deco|exc|func|meth|obj):`(?:[^`<]*<)?[~!]?\\.?$");
    private static final Pattern PARAMETER = Pattern.compile(":(?:param|type|keyword|arg) (?:[^:]* )?[\\\\*]*$");
    private static final Pattern FIELD = Pattern.compile(":(?:ivar|cvar|var|vartype) (?:[^:]* )?$");
    private static final Set<String> ACCESSORS = Set.of("getattr", "hasattr", "setattr", "delattr", "object");

    /** How far back on its line a word's role is looked for. */
    private static final int REACH = 200;

    public static Optional<Mention> at(Project project, SourceFile file, Span word) {
        return new Reader(project, project.scopes(file), word).read();
    }

    /** Whether a string holds a type, as a forward reference does. */
    public static boolean isType(Node string) {
        Node child = string;
        boolean isArgument = false;
        for (Node up : string.ancestors().toList()) {
            String head = up.is("subscript", "generic_type") ? Trees.lastName(Trees.typeHead(up)) : "";
            boolean isFirst = !head.isEmpty()
                    && Trees.typeArguments(up).stream()
                            .limit(1)
                            .anyMatch(each -> each.span().contains(string.span()));
            if (head.equals("Literal") || (head.equals("Annotated") && !isFirst)) {
                return false;
            }
            isArgument |= head.matches("Optional|Union|Callable|Type|List|Dict|Tuple|Set|Sequence|Mapping|Iterable");
            if (!up.is(
                    "type", "subscript", "generic_type", "type_parameter", "union_type", "binary_operator", "list")) {
                return isArgument || child.is("type") || isTypeArgument(child, up);
            }
            child = up;
        }
        return false;
    }

    private static boolean isTypeArgument(Node argument, Node up) {
        if (up.is("assignment")) {
            return up.child("type").map(Trees::bare).map(Trees::lastName).equals(Optional.of("TypeAlias"));
        }
        String callee = up.ancestor("call").map(Trees::lastName).orElse("");
        return up.is("keyword_argument")
                ? callee.equals("TypeVar")
                : callee.equals("cast") && Trees.callWithFirst(argument).isPresent();
    }

    private static final class Reader {
        private final Project project;
        private final Scopes scopes;
        private final SourceFile file;
        private final Span word;
        private final Node node;
        private final Scope scope;
        private final String name;

        /** The word with the dotted names before it. */
        private final List<String> path;

        private final String before;

        Reader(Project project, Scopes scopes, Span word) {
            this.project = project;
            this.scopes = scopes;
            this.word = word;
            file = scopes.file();
            node = file.root().at(word.start());
            scope = scopes.around(node);
            name = file.content(word);
            int from = Math.max(file.lineStart(file.lineOf(word.start())), word.start() - REACH);
            String line = file.content(new Span(from, word.start()));
            int start = line.length();
            while (start > 0
                    && (line.charAt(start - 1) == '.' || Character.isJavaIdentifierPart(line.charAt(start - 1)))) {
                start--;
            }
            before = line.substring(0, start);
            path = Stream.of((line.substring(start) + name).split("\\."))
                    .filter(part -> !part.isEmpty())
                    .toList();
        }

        Optional<Mention> read() {
            Optional<Node> string = node.is("string_content") ? node.parent() : Optional.empty();
            if (node.isComment()
                    || string.flatMap(each -> Trees.parent(each, "expression_statement"))
                            .isPresent()) {
                return documented().map(meanings -> new Mention(Role.DOC, meanings));
            }
            return string.flatMap(this::inCode);
        }

        private Optional<List<Meaning>> documented() {
            if (LINK.matcher(before).find()) {
                return Optional.of(linked());
            }
            if (!file.content().startsWith(":", word.end()) || path.size() > 1) {
                return Optional.empty();
            }
            if (PARAMETER.matcher(before).find()) {
                Scope function = scope.bindings("__init__").stream()
                        .findFirst()
                        .map(Binding::body)
                        .orElse(scope);
                return Optional.of(List.of(function.binds(name) ? new Symbol(function, name) : Meaning.UNKNOWN));
            }
            return FIELD.matcher(before).find() ? Optional.of(ofOwnClass(path)) : Optional.empty();
        }

        /** Sphinx looks in the class, then in the module, and then for a full name. */
        private List<Meaning> linked() {
            return Stream.<Supplier<List<Meaning>>>of(
                            () -> ofOwnClass(path),
                            () -> project.names().path(scopes.module(), word.start(), path),
                            this::imported)
                    .map(Supplier::get)
                    .filter(found -> found.stream().anyMatch(each -> each instanceof Symbol))
                    .findFirst()
                    .orElse(List.of(Meaning.UNKNOWN));
        }

        private List<Meaning> ofOwnClass(List<String> names) {
            return scope.outwards()
                    .filter(each -> each.is(Scope.Kind.CLASS))
                    .findFirst()
                    .map(type -> project.names()
                            .below(
                                    project.members().of(List.of(new Type.Instance(type)), names.get(0)),
                                    names.subList(1, names.size())))
                    .orElse(List.of(Meaning.UNKNOWN));
        }

        private List<Meaning> imported() {
            return project.modules().find(file.path(), 0, path.subList(0, 1)) instanceof Module module
                    ? project.names().below(List.of(module), path.subList(1, path.size()))
                    : List.of(Meaning.UNKNOWN);
        }

        private Optional<Mention> inCode(Node string) {
            if (isType(string)) {
                return Optional.of(new Mention(Role.OTHER, project.names().path(scope, word.start(), path)));
            }
            if (!node.text().matches("[\\w.]+")) {
                return Optional.empty();
            }
            if (!node.hasText(name)) {
                boolean isPatched = Trees.callWithFirst(string)
                        .filter(call -> Trees.lastName(call).matches("patch|setattr|delattr"))
                        .isPresent();
                return Optional.of(new Mention(Role.OTHER, isPatched ? imported() : List.of(Meaning.UNKNOWN)));
            }
            String statement =
                    Trees.statement(string).at(Trees.statement(string).start()).text();
            if (statement.equals("__all__")) {
                Meaning own = project.names().plain(scopes.module(), name, word.start());
                return Optional.of(new Mention(
                        Role.IMPORT,
                        List.of(own instanceof Symbol ? own : project.names().in(Modules.of(file.path()), name))));
            }
            boolean isOwnMember = statement.equals("__slots__") || statement.equals("__match_args__");
            return Optional.of(new Mention(Role.OTHER, isOwnMember ? ofOwnClass(path) : passed(string)));
        }

        /** The second argument of {@code getattr} and its like, or the name that a type variable repeats. */
        private List<Meaning> passed(Node string) {
            Optional<Node> call = Trees.parent(string, "argument_list").flatMap(list -> Trees.parent(list, "call"));
            if (call.isEmpty()) {
                return List.of(Meaning.UNKNOWN);
            }
            List<Node> arguments = Trees.arguments(call.get());
            String callee = Trees.lastName(call.get());
            if (ACCESSORS.contains(callee) && arguments.indexOf(string) == 1) {
                return project.members().of(project.inference().typeOf(scopes, arguments.get(0)), name);
            }
            boolean repeatsName =
                    callee.matches("TypeVar|TypeVarTuple|ParamSpec|NewType|NamedTuple|namedtuple|TypedDict|Enum")
                            && arguments.indexOf(string) == 0;
            return Trees.holder(call.get(), "assignment", "right")
                    .flatMap(assignment -> assignment.child("left"))
                    .filter(left -> repeatsName && left.hasText(name))
                    .map(left -> project.names().at(file, left))
                    .orElse(List.of(Meaning.UNKNOWN));
        }
    }
}
