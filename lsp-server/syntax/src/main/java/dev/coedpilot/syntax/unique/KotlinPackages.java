package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.around;
import static dev.coedpilot.syntax.unique.Nodes.parent;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Kotlin's packages and imports. */
final class KotlinPackages implements Visibility {
    @Override
    public Sight sight(Mention mention, Binding binding) {
        if (binding.site().isMember()) {
            return Sight.POSSIBLE;
        }
        if (binding.site().has(Mark.FILE_ONLY) && !binding.file().equals(mention.file())) {
            return Sight.UNSEEN;
        }
        List<String> home = containers(binding.name());
        boolean isSeen = containers(mention.node()).equals(home)
                || imports(mention.file())
                        .anyMatch(each -> each.childOfType("wildcard_import").isPresent()
                                && Nodes.names(each).equals(home));
        return isSeen ? Sight.SEEN : Sight.UNSEEN;
    }

    @Override
    public Optional<Node> importOf(Mention mention) {
        return imports(mention.file())
                .filter(each ->
                        each.childOfType("wildcard_import", "import_alias").isEmpty())
                .flatMap(each -> each.childOfType("identifier").flatMap(Nodes::lastPart).stream())
                .filter(name -> name.hasText(mention.name()))
                .findFirst();
    }

    private static Stream<Node> imports(SourceFile file) {
        return Nodes.partsOfType(file.root(), "import_list").stream().flatMap(list -> list.parts().stream());
    }

    @Override
    public boolean leadsTo(Mention mention, Binding binding) {
        Node name = mention.node();
        Node path = parent(name).is("navigation_suffix") ? parent(parent(name)) : parent(name);
        List<String> qualifier = path.tokens().stream()
                .filter(token -> token.isName() && token.end() <= name.start())
                .map(Node::text)
                .toList();
        return (!qualifier.isEmpty() || mention.role() == Role.IMPORT) && qualifier.equals(containers(binding.name()));
    }

    @Override
    public List<String> containers(Node node) {
        return around(node).childOfType("package_header").map(Nodes::names).orElse(List.of());
    }
}
