package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.parent;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The includes of C and C++, and the namespaces of C++. */
final class CHeaders implements Visibility {
    private static final Pattern INCLUDE = Pattern.compile("\\s*#\\s*include\\s*[\"<](?:[^\">]*/)?([^\">/]+)[\">]");

    private final Snapshot snapshot;
    private final Map<String, List<String>> pathsByName;
    private final Map<String, List<String>> includes = new HashMap<>();
    private final Map<SourceFile, Set<String>> included = new HashMap<>();
    private final Map<SourceFile, List<Node>> usings = new HashMap<>();

    CHeaders(Codebase codebase) {
        snapshot = codebase.snapshot();
        pathsByName = snapshot.files().keySet().stream()
                .collect(Collectors.groupingBy(path -> path.substring(path.lastIndexOf('/') + 1)));
    }

    @Override
    public Sight sight(Mention mention, Binding binding) {
        if (binding.site().isMember()) {
            // A macro of C++ may be expanded inside the class.
            boolean mayBeOfC =
                    binding.site().is(Kind.FIELD) && binding.file().path().matches(".*\\.[ch]");
            return mention.form() == Mention.Form.EXPANDED && !mayBeOfC ? Sight.POSSIBLE : Sight.UNSEEN;
        }
        if (!included.computeIfAbsent(mention.file(), this::reach)
                .contains(binding.file().path())) {
            return binding.site().has(Mark.FILE_ONLY) ? Sight.UNSEEN : Sight.POSSIBLE;
        }
        if (binding.site().has(Mark.MACRO)) {
            return Sight.SEEN;
        }
        List<String> home = containers(binding.name());
        List<List<String>> opened = usingsIn(mention.file()).stream()
                .filter(using -> using.childOfType("namespace").isPresent())
                .map(Nodes::names)
                .toList();
        boolean isInScope = Nodes.startsWith(containers(mention.node()), home)
                || opened.stream().anyMatch(path -> Nodes.endsWith(home, path));
        boolean mayBeOverloaded =
                binding.site().is(Kind.FUNCTION) && opened.stream().anyMatch(path -> !Nodes.endsWith(home, path));
        return isInScope && !mayBeOverloaded ? Sight.SEEN : Sight.POSSIBLE;
    }

    /** Itself and what it includes. The search path is not known, so an include finds every file of its name. */
    private Set<String> reach(SourceFile file) {
        Set<String> reached = new HashSet<>(Set.of(file.path()));
        Deque<String> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            includes.computeIfAbsent(open.pop(), this::includesOf).stream()
                    .filter(reached::add)
                    .forEach(open::push);
        }
        return reached;
    }

    private List<String> includesOf(String path) {
        return snapshot.text(path).lines().stream()
                .map(INCLUDE::matcher)
                .filter(Matcher::lookingAt)
                .flatMap(include -> pathsByName.getOrDefault(include.group(1), List.of()).stream())
                .toList();
    }

    private List<Node> usingsIn(SourceFile file) {
        return usings.computeIfAbsent(
                file,
                unused -> file.occurrences("using").stream()
                        .map(span -> parent(file.root().at(span.start())))
                        .filter(node -> node.is("using_declaration"))
                        .toList());
    }

    @Override
    public Optional<Node> importOf(Mention mention) {
        return usingsIn(mention.file()).stream()
                .filter(using -> parent(using).span().contains(mention.span()))
                .flatMap(using -> using.childOfType("qualified_identifier").flatMap(CFamily::head).stream())
                .filter(name -> name.hasText(mention.name()))
                .findFirst();
    }

    @Override
    public boolean leadsTo(Mention mention, Binding binding) {
        List<String> home = containers(binding.name());
        return mention.via().isPresent()
                ? Nodes.endsWith(home, List.of(mention.via().get().text()))
                : home.isEmpty() && mention.textBefore().matches("(.*[^\\w>)])?::");
    }

    @Override
    public List<String> containers(Node node) {
        List<String> names = new ArrayList<>();
        node.ancestors().forEach(each -> {
            if (each.is("function_definition", "declaration")) {
                names.addAll(
                        0,
                        CDeclarations.qualifiersOfFunction(each).stream()
                                .map(Node::text)
                                .toList());
            } else if (each.is("declaration_list")) {
                parent(each).child("name").ifPresent(name -> names.addAll(0, Nodes.names(name)));
            } else if (each.is("field_declaration_list")
                    && node.ancestor("friend_declaration").isEmpty()) {
                CDeclarations.nameOfClass(parent(each))
                        .ifPresent(name -> names.add(0, name.isName() ? name.text() : "@" + name.start()));
            }
        });
        return names;
    }
}
