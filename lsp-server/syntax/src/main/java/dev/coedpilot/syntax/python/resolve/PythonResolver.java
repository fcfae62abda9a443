package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.tree.Binding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Resolves Python's names by scopes, imports, and the types that are declared or evident. */
public final class PythonResolver implements Resolver {
    private final Project project;

    public PythonResolver(Codebase codebase, Language language) {
        project = new Project(codebase, language);
    }

    Project project() {
        return project;
    }

    @Override
    public Usages usages(Declaration declaration) {
        Binding binding = project.bindingOf(declaration)
                .orElseThrow(() -> new IllegalArgumentException("not of this codebase: " + declaration));
        return declaration.kind() == Declaration.Kind.CONSTRUCTOR
                ? new ConstructorSearch(project, binding).usages()
                : new UsageSearch(project, binding).usages();
    }

    @Override
    public Optional<Declaration> declarationOf(SourceFile file, Node name) {
        Optional<Declaration> own = project.scopes(file).bindingAt(name).flatMap(project::declarationAt);
        if (own.isPresent() || !name.isName()) {
            return own;
        }
        List<Meaning> meanings = project.names().at(file, name);
        return meanings.stream()
                .map(project.names()::origin)
                .flatMap(meaning -> meaning instanceof Symbol symbol
                        ? symbol.bindings().stream().limit(1)
                        : Stream.empty())
                .findFirst()
                .filter(first ->
                        meanings.size() == 1 || Family.of(project, first).judge(meanings) == Family.Verdict.YES)
                .flatMap(project::declarationAt);
    }

    @Override
    public boolean isDangling(SourceFile file, Span name) {
        return project.dangling().test(file, name);
    }

    @Override
    public List<Value> valuesAt(SourceFile file, int offset) {
        return Values.at(project, file, offset);
    }
}
