package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a grammar tells of a name that is being declared.
 *
 * @param scope where a local can be named; empty for all else
 * @param holder the name of the type whose member it is
 * @param contract the name of the type whose member it implements, where that is not a supertype of its holder
 * @param type the name that tells the type of its value or result: of a type, or of what it is initialised from
 */
record Site(
        Kind kind,
        Node node,
        List<Span> scope,
        Optional<Node> holder,
        Optional<Node> contract,
        Optional<Node> type,
        Set<Mark> marks) {
    enum Mark {
        MODULE,
        MACRO,
        /** An import under another name, which may stand for any kind. */
        ALIAS,
        /** What follows C's {@code struct}, {@code union} or {@code enum}. */
        TAG,
        /** An enum's constant that may be named without its enum. */
        CONSTANT,
        /** It may be declared again, as by a prototype or another part of a partial class. */
        REPEATABLE,
        /** Of repeatable declarations, the one with the body. */
        DEFINITION,
        /** It is defined outside its class or namespace, under a qualified name. */
        OUT_OF_LINE,
        FILE_ONLY,
        /** It is called on values of other types than its holder. */
        EXTENSION,
        /** A subtype's member overrides it without saying so. */
        VIRTUAL,
        OVERRIDE,
        /** A value that a call of its name passes over, unless it happens to be a function. */
        DATA
    }

    static Site of(Kind kind, Node node) {
        return new Site(kind, node, List.of(), Optional.empty(), Optional.empty(), Optional.empty(), Set.of());
    }

    Site visibleIn(List<Span> spans) {
        return new Site(kind, node, spans, holder, contract, type, marks);
    }

    Site visibleIn(Node around) {
        return visibleIn(List.of(around.span()));
    }

    Site visibleFrom(int start, Node around) {
        return visibleIn(List.of(new Span(Math.min(start, around.end()), around.end())));
    }

    Site heldBy(Optional<Node> name) {
        return new Site(kind, node, scope, name, contract, type, marks);
    }

    Site implementing(Optional<Node> name) {
        return new Site(kind, node, scope, holder, name, type, marks);
    }

    Site typed(Optional<Node> name) {
        return new Site(kind, node, scope, holder, contract, name, marks);
    }

    Site marked(Mark mark) {
        Set<Mark> all = EnumSet.of(mark);
        all.addAll(marks);
        return new Site(kind, node, scope, holder, contract, type, all);
    }

    Site markedIf(boolean applies, Mark mark) {
        return applies ? marked(mark) : this;
    }

    boolean has(Mark mark) {
        return marks.contains(mark);
    }

    boolean is(Kind other) {
        return kind == other;
    }

    boolean isLocal() {
        return !scope.isEmpty();
    }

    /** Whether naming it takes a receiver, a qualifier or a type around the place. */
    boolean isMember() {
        return holder.isPresent() && !has(Mark.CONSTANT);
    }

    boolean covers(int offset) {
        return scope.stream().anyMatch(span -> span.contains(offset));
    }
}
