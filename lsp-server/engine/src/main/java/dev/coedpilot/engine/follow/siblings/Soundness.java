package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Tells whether new lines parse, and whether their names can be known there. It asks no resolver. */
final class Soundness {
    private final FollowInput input;
    private final SourceFile file;
    private final SourceFile changed;
    private final Span written;

    private Soundness(FollowInput input, SourceFile file, LineRange place, List<String> lines) {
        this.input = input;
        this.file = file;
        changed = new SourceFile(file.path(), file.language(), file.text().replace(place, lines));
        written = new Span(changed.lineStart(place.start()), changed.lineStart(place.start() + lines.size()));
    }

    /**
     * True also for a file that no language reads.
     *
     * @param model for each name of the lines
     */
    static boolean holds(FollowInput input, Place place, List<String> lines, Function<String, Model> model) {
        return input.now()
                .file(place.path())
                .map(file -> new Soundness(input, file, place.range(), lines).holds(model))
                .orElse(true);
    }

    /** A name that is used as the new one will be, and the file in which it is. */
    record Model(SourceFile file, String name) {}

    private boolean holds(Function<String, Model> model) {
        return changed.errors().size() <= file.errors().size()
                && changed.root().tokensIn(written).stream()
                        .filter(Node::isName)
                        .allMatch(name -> isKnown(name, model.apply(name.text())));
    }

    private boolean isKnown(Node name, Model model) {
        String content = changed.content();
        boolean isQualified = content.substring(Math.max(name.start() - 40, 0), name.start())
                .stripTrailing()
                .endsWith(".");
        boolean isLabel = name.parent()
                        .filter(parent -> parent.start() == name.start()
                                && Set.of("key", "name").contains(name.field()))
                        .isPresent()
                && !content.startsWith("(", name.end());
        if (isLabel || isDeclaredAt(name)) {
            return true;
        }
        boolean exists = input.linesWith(Term.name(name.text())).lineCount() > 0;
        if (isQualified) {
            return exists || content.startsWith(" = ", name.end());
        }
        if (model.file().equals(file) && isLocalAt(file, model.name(), written.start())) {
            // A field of the same name would compile, as in "this.port = port", and do nothing.
            return isLocalAt(changed, name.text(), name.start());
        }
        return isBound(changed, name.text(), name.start()) || (exists && !isBoundAnywhere(model.file(), model.name()));
    }

    private boolean isDeclaredAt(Node name) {
        return changed.declarations().stream().anyMatch(each -> each.nameNode().equals(name));
    }

    private static boolean isBound(SourceFile file, String name, int offset) {
        return isImported(file, name)
                || isLocalAt(file, name, offset)
                || file.declarations().stream().anyMatch(each -> each.name().equals(name) && !each.isLocal());
    }

    private static boolean isLocalAt(SourceFile file, String name, int offset) {
        return file.declarations().stream()
                .filter(each -> each.nameNode().hasText(name) && each.isLocal())
                .anyMatch(each -> each.owner()
                        .map(owner -> owner.node().start() <= offset
                                && offset <= owner.node().end() + 1)
                        .orElse(true));
    }

    private static boolean isBoundAnywhere(SourceFile file, String name) {
        return isImported(file, name)
                || file.declarations().stream().anyMatch(each -> each.name().equals(name));
    }

    private static boolean isImported(SourceFile file, String name) {
        return file.imports().stream()
                .anyMatch(statement -> Names.in(List.of(statement.text())).contains(name));
    }
}
