package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.workspace.FileName;
import java.util.regex.Pattern;

/** Where no sibling is looked for. */
final class Locations {
    private static final Pattern LOCK_OR_PAST = Pattern.compile("(?i)[.-]lock\\b"
            + "|(?:^|/)(?:change(?:s|log)|history|news|release[-_]?notes|releases?)(?:\\.(?:md|rst|txt|adoc))?(?:$|/)");

    private Locations() {}

    /** Whether a file is built, copied, or a record of the past. */
    static boolean isClosed(String path) {
        return FileName.isCopiedOrBuilt(path) || LOCK_OR_PAST.matcher(path).find();
    }

    /** A file imports what it uses, whatever the siblings. Only a package's entry file imports in order to export. */
    static boolean isInImport(SourceFile file, int offset) {
        Node statement = file.root().at(offset);
        while (statement.parent().flatMap(Node::parent).isPresent()) {
            statement = statement.parent().orElseThrow();
        }
        return statement.parent().isPresent()
                && file.language().isImport(statement)
                && !file.content().startsWith("export", statement.start())
                && !FileName.of(file.path()).stem().equals("__init__");
    }
}
