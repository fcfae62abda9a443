package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import java.util.List;
import java.util.Optional;

/** It settles no name. */
record JavaResolver(Language language, Codebase codebase) implements Resolver {
    @Override
    public Usages usages(Declaration declaration) {
        return Usages.of(
                List.of(),
                codebase.filesWith(language, declaration.name()).stream()
                        .flatMap(file -> file.names(declaration.name()).stream()
                                .filter(name -> !name.equals(declaration.nameNode()))
                                .map(name -> new Use(file, name.span(), Use.Role.OTHER)))
                        .toList());
    }

    @Override
    public Optional<Declaration> declarationOf(SourceFile file, Node name) {
        return Optional.empty();
    }

    @Override
    public boolean isDangling(SourceFile file, Span name) {
        return false;
    }

    @Override
    public List<Value> valuesAt(SourceFile file, int offset) {
        return List.of();
    }
}
