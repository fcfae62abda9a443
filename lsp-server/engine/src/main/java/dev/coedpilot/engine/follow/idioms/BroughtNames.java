package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The names that an example brings, by where it got them from. Members and built-in names are in neither set.
 *
 * @param locals variables and parameters
 * @param globals what its file imports or declares otherwise
 */
record BroughtNames(Set<String> locals, Set<String> globals) {
    static BroughtNames of(Example example) {
        SourceFile file = example.now();
        Set<String> locals = new HashSet<>();
        Set<String> globals = new HashSet<>();
        for (Node name : example.broughtNames()) {
            if (Trees.isMember(file, name) || Trees.isInImport(file, name)) {
                continue;
            }
            List<Declaration> visible =
                    Scopes.visible(file, name.text(), name.start()).toList();
            if (visible.stream()
                    .anyMatch(each -> Trees.span(example.difference().after())
                            .contains(each.nameNode().span()))) {
                continue;
            }
            if (visible.stream().anyMatch(Declaration::isLocal)
                    || (visible.isEmpty() && !Scopes.imports(file, name.text()) && replacesLocal(example))) {
                locals.add(name.text());
            } else if (!visible.isEmpty() || Scopes.imports(file, name.text())) {
                globals.add(name.text());
            }
        }
        return new BroughtNames(locals, globals);
    }

    /** What takes a variable's place is one too, even if its declaration is still to be written. */
    private static boolean replacesLocal(Example example) {
        Node old = example.site().items().get(0).node();
        return example.swapsToken()
                && Scopes.visible(example.site().file(), old.text(), old.start())
                        .anyMatch(Declaration::isLocal);
    }

    boolean hasLocalsAt(Site site) {
        return locals.stream().allMatch(name -> Scopes.isKnownAt(site, name));
    }

    /** Those that need an import there, unless the language sees them across files. */
    List<String> globalsMissingAt(Site site) {
        return globals.stream().filter(name -> !Scopes.isKnownAt(site, name)).toList();
    }
}
