package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Node;
import java.util.List;
import java.util.Optional;

/** How the modules, packages or headers of one project show their names to each other. */
interface Visibility {
    enum Sight {
        SEEN,
        /** By a way that cannot be followed, such as a project-wide import. */
        POSSIBLE,
        UNSEEN
    }

    /** Whether a plain name reaches a declaration without a type around it or an import of that very name. */
    Sight sight(Mention mention, Binding binding);

    /** The last name of the import that brings a plain name in. */
    Optional<Node> importOf(Mention mention);

    /** Whether a mention's qualifier, which is no type, is a way to the declaration. */
    boolean leadsTo(Mention mention, Binding binding);

    /** The names of the namespaces and types around a node, outermost first. */
    List<String> containers(Node node);
}
