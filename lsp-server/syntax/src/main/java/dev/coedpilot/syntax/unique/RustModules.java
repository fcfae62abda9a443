package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.around;
import static dev.coedpilot.syntax.unique.Nodes.parent;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rust's modules and {@code use} declarations. */
final class RustModules implements Visibility {
    private static final Pattern CRATE_NAME =
            Pattern.compile("(?m)^\\[(?:package|lib)][^\\[]*?^name\\s*=\\s*\"([^\"]+)\"");
    private static final Set<String> OWN_ROOTS = Set.of("crate", "$crate", "self", "super");

    private final Set<String> crates;
    private final Map<Node, List<Node>> imports = new HashMap<>();

    RustModules(Codebase codebase) {
        crates = codebase.snapshot().files().entrySet().stream()
                .filter(file -> ("/" + file.getKey()).endsWith("/Cargo.toml"))
                .flatMap(file -> CRATE_NAME.matcher(file.getValue().content()).results())
                .map(name -> name.group(1).replace('-', '_'))
                .collect(Collectors.toSet());
    }

    @Override
    public Sight sight(Mention mention, Binding binding) {
        if (binding.site().isMember()) {
            return Sight.UNSEEN;
        }
        Node module = moduleOf(mention.node());
        Node home = binding.site().has(Mark.CONSTANT)
                ? parent(parent(binding.site().node()))
                : moduleOf(binding.site().node());
        if (module.equals(home)) {
            return Sight.SEEN;
        }
        Sight sight = binding.site().has(Mark.MACRO) ? Sight.POSSIBLE : Sight.UNSEEN;
        for (Node glob : importsAround(mention.node())
                .filter(each -> each.is("use_wildcard"))
                .toList()) {
            List<String> path = pathOf(glob);
            if (path.isEmpty()) {
                continue;
            }
            String last = path.get(path.size() - 1);
            boolean isOwn = isOwnRoot(path.get(0))
                    || (binding.site().has(Mark.CONSTANT) && path.size() == 1)
                    || declaresModule(module, path.get(0));
            boolean isOfParent = path.equals(List.of("super")) && module.is("mod_item");
            if (isOfParent ? moduleOf(module).equals(home) : isOwn && last.equals(nameOf(home, binding.file()))) {
                return Sight.SEEN;
            }
            sight = isOwn ? Sight.POSSIBLE : sight;
        }
        return sight;
    }

    private static boolean declaresModule(Node module, String name) {
        return Nodes.partsOfType(module.child("body").orElse(module), "mod_item").stream()
                .anyMatch(item ->
                        item.child("name").filter(each -> each.hasText(name)).isPresent());
    }

    private static Node moduleOf(Node node) {
        return around(node, "mod_item");
    }

    private static String nameOf(Node module, SourceFile file) {
        return module.child("name")
                .map(Node::text)
                .orElseGet(() -> file.path().replaceFirst("(/mod)?\\.rs$", "").replaceFirst(".*/", ""));
    }

    /** With the prefixes of the lists around it. */
    private static List<String> pathOf(Node glob) {
        List<Node> parts = new ArrayList<>(List.of(glob));
        glob.ancestors()
                .filter(node -> node.is("scoped_use_list"))
                .forEach(list -> list.child("path").ifPresent(path -> parts.add(0, path)));
        return parts.stream()
                .flatMap(part -> part.tokens().stream())
                .filter(token -> !token.is("::", "*"))
                .map(Node::text)
                .toList();
    }

    @Override
    public Optional<Node> importOf(Mention mention) {
        Optional<Node> own = importAt(mention.node(), mention.name());
        Node module = moduleOf(mention.node());
        boolean takesParents = module.is("mod_item")
                && importsAround(mention.node())
                        .anyMatch(
                                each -> each.is("use_wildcard") && pathOf(each).equals(List.of("super")))
                && module.child("body").stream()
                        .flatMap(body -> body.parts().stream())
                        .noneMatch(item -> item.child("name")
                                .filter(name -> name.hasText(mention.name()))
                                .isPresent());
        return own.isEmpty() && takesParents ? importAt(module, mention.name()) : own;
    }

    private Optional<Node> importAt(Node node, String name) {
        return importsAround(node)
                .filter(each -> each.isName() && each.hasText(name))
                .filter(each -> !around(each, "use_declaration").span().contains(node.span()))
                .findFirst();
    }

    /** The globs and the imported names, from the innermost block out to the module. */
    private Stream<Node> importsAround(Node node) {
        Node module = moduleOf(node);
        return node.ancestors()
                .filter(each -> each.is("block", "declaration_list", "source_file"))
                .filter(each -> module.span().contains(each.span()))
                .flatMap(scope -> imports.computeIfAbsent(scope, RustModules::importsIn).stream());
    }

    private static List<Node> importsIn(Node scope) {
        return Nodes.partsOfType(scope, "use_declaration").stream()
                .flatMap(use -> use.subtree().stream())
                .filter(node -> node.field().equals("argument") || parent(node).is("use_list"))
                .flatMap(node -> (node.is("self")
                                ? parent(parent(node)).child("path").flatMap(Rust::head)
                                : node.is("use_wildcard") ? Optional.of(node) : Rust.head(node))
                        .stream())
                .toList();
    }

    @Override
    public boolean leadsTo(Mention mention, Binding binding) {
        return mention.via().filter(via -> isOwnRoot(via.text())).isPresent();
    }

    private boolean isOwnRoot(String name) {
        return OWN_ROOTS.contains(name) || crates.contains(name);
    }

    @Override
    public List<String> containers(Node node) {
        return List.of();
    }
}
