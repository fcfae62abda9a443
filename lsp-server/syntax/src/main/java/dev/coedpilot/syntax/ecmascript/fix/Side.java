package dev.coedpilot.syntax.ecmascript.fix;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.ecmascript.modules.ModulePaths;
import dev.coedpilot.syntax.ecmascript.resolve.EcmaResolver;
import java.util.Optional;

/** One state of the project, with its resolver. */
record Side(Codebase codebase, EcmaResolver resolver) {
    Side(Codebase codebase, Language language) {
        this(codebase, (EcmaResolver) codebase.resolver(language));
    }

    ModulePaths paths() {
        return resolver.paths();
    }

    Optional<String> targetOf(SourceFile file, Node specifier) {
        return paths().resolve(file.path(), specifier.text());
    }
}
