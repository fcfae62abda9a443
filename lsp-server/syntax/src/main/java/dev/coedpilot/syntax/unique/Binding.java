package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;

/** A declaration with what its grammar tells of it. */
record Binding(Declaration declaration, Site site) {
    SourceFile file() {
        return declaration.file();
    }

    Node name() {
        return declaration.nameNode();
    }
}
