package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.follow.idioms.Template.Item;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.LineRange;
import java.util.List;

/** Siblings that have a template's shape. */
record Site(SourceFile file, List<Node> nodes, List<Item> items) {
    String path() {
        return file.path();
    }

    Span span() {
        return Trees.span(nodes);
    }

    LineRange lines() {
        return Trees.lines(file, span());
    }

    /** Those outside the holes. */
    List<Node> tokens() {
        return items.stream().filter(item -> !item.isHole()).map(Item::node).toList();
    }
}
