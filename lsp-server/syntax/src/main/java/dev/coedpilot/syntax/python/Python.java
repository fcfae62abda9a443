package dev.coedpilot.syntax.python;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.fix.PythonFixer;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.PythonResolver;
import dev.coedpilot.syntax.python.tree.Calls;
import dev.coedpilot.syntax.python.tree.Declarations;
import dev.coedpilot.syntax.python.tree.Misorders;
import dev.coedpilot.syntax.treesitter.Grammar;
import dev.coedpilot.syntax.treesitter.NativeGrammar;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Python and its stub files. */
public final class Python implements Language {
    private final Grammar grammar = new Grammar(NativeGrammar.PYTHON);

    @Override
    public Set<String> extensions() {
        return Set.of("py", "pyi");
    }

    @Override
    public Node parse(String path, String content) {
        return Misorders.marked(grammar.parse(content), content);
    }

    @Override
    public List<Declaration> declarations(SourceFile file) {
        return Declarations.of(file);
    }

    @Override
    public boolean isImport(Node statement) {
        return statement.is("import_statement", "import_from_statement", "future_import_statement");
    }

    @Override
    public Optional<Call> callAt(Node callee) {
        return Calls.at(callee);
    }

    @Override
    public Resolver resolver(Codebase codebase) {
        return new PythonResolver(codebase, this);
    }

    @Override
    public Fixer fixer(Codebase before, Codebase now) {
        return new PythonFixer(Project.of(before, this), Project.of(now, this));
    }
}
