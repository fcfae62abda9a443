package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which names can be used where, judged from one file's declarations and imports. A resolver would cost too much. */
final class Scopes {
    private Scopes() {}

    /** Whether the change would take away a parameter, variable or import that other code still uses. */
    static boolean dropsUsedName(Template template, Site site) {
        SourceFile file = site.file();
        return site.tokens().stream()
                .filter(token -> token.isName() && !template.after().contains(token.text()))
                .anyMatch(name -> scopeOfBinding(file, name)
                        .filter(scope -> file.names(name.text()).stream()
                                .anyMatch(use -> scope.span().contains(use.span())
                                        && !site.span().contains(use.span())
                                        && !Trees.isMember(file, use)
                                        && !Trees.isInImport(file, use)))
                        .isPresent());
    }

    private static Optional<Node> scopeOfBinding(SourceFile file, Node name) {
        return Trees.isInImport(file, name)
                ? Optional.of(file.root())
                : file.declarations().stream()
                        .filter(each -> each.nameNode().equals(name))
                        .findFirst()
                        .map(Scopes::scopeOf);
    }

    static boolean isKnownAt(Site site, String name) {
        return imports(site.file(), name)
                || visible(site.file(), name, site.span().end()).findAny().isPresent();
    }

    static boolean imports(SourceFile file, String name) {
        return file.imports().stream()
                .anyMatch(each -> Names.in(List.of(each.text())).contains(name));
    }

    static Stream<Declaration> visible(SourceFile file, String name, int offset) {
        return file.declarations().stream()
                .filter(each -> each.nameNode().hasText(name))
                .filter(each -> each.isLocal()
                        ? each.nameNode().start() <= offset && scopeOf(each).end() >= offset
                        : each.owner()
                                .map(owner -> owner.node().span().contains(offset))
                                .orElse(true));
    }

    /** A parameter's function, or a variable's block. */
    private static Node scopeOf(Declaration local) {
        SourceFile file = local.file();
        Node statement = Stream.concat(Stream.of(local.node()), local.node().ancestors())
                .filter(node -> Trees.isStatement(file, node))
                .findFirst()
                .orElse(file.root());
        return local.kind() == Declaration.Kind.PARAMETER
                ? statement
                : statement.parent().orElse(statement);
    }
}
