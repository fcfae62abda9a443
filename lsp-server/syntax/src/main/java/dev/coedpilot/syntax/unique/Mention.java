package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.syntax.Use.Renaming;
import dev.coedpilot.engine.syntax.Use.Role;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A word that stands for something declared elsewhere.
 *
 * @param node its token, which may be a string, a comment or a macro's body
 * @param via the last name of its receiver, qualifier or callee
 * @param fits which declarations can be meant at such a place
 */
record Mention(
        SourceFile file,
        Node node,
        Span span,
        Form form,
        Optional<Node> via,
        Predicate<Site> fits,
        Role role,
        Renaming renaming,
        Clarity clarity) {
    enum Form {
        PLAIN,
        /** Plain, at a place where only a type can stand. */
        TYPE,
        /** After a receiver or a qualifier, or a key in a type's literal. */
        MEMBER,
        /** The name of a constructor or destructor, which is that of its type. */
        CONSTRUCTOR,
        /** The name of an argument. */
        KEYWORD,
        /** In the body of a C macro, where it means what it does wherever that is expanded. */
        EXPANDED,
        /** It brings in a name that no declaration shows, as an anonymous type does. */
        FOREIGN
    }

    enum Clarity {
        CLEAR,
        /** A library may bring its own names into scope here, as its macro or a lambda's receiver does. */
        VEILED,
        /** It may be no use at all, or a new name in its place may not be right. */
        DOUBTFUL
    }

    static Mention plain(SourceFile file, Node node, Span span) {
        return new Mention(
                file,
                node,
                span,
                Form.PLAIN,
                Optional.empty(),
                site -> true,
                Role.OTHER,
                Renaming.PLAIN,
                Clarity.CLEAR);
    }

    String name() {
        return file.content(span);
    }

    Mention as(Form other) {
        return as(other, Optional.empty());
    }

    Mention as(Form other, Optional<Node> name) {
        return new Mention(file, node, span, other, name, fits, role, renaming, clarity);
    }

    Mention memberOf(Optional<Node> name) {
        return as(Form.MEMBER, name);
    }

    Mention fitting(Predicate<Site> test) {
        return new Mention(file, node, span, form, via, fits.and(test), role, renaming, clarity);
    }

    Mention in(Role other) {
        return new Mention(file, node, span, form, via, fits, other, renaming, clarity);
    }

    Mention calledIf(boolean isCalled) {
        return isCalled ? in(Role.CALL) : this;
    }

    Mention renamed(String prefix, String suffix) {
        Renaming other = new Renaming(prefix, suffix, /* isAlias= */ false);
        return new Mention(file, node, span, form, via, fits, role, other, clarity);
    }

    Mention veiledIf(boolean isVeiled) {
        return isVeiled && clarity == Clarity.CLEAR ? with(Clarity.VEILED) : this;
    }

    Mention doubtfulIf(boolean isDoubtful) {
        return isDoubtful ? with(Clarity.DOUBTFUL) : this;
    }

    private Mention with(Clarity other) {
        return new Mention(file, node, span, form, via, fits, role, renaming, other);
    }

    /** Up to some characters of its line, for what has no tree. */
    String textBefore() {
        int lineStart = file.lineStart(file.lineOf(span.start()));
        return file.content().substring(Math.max(lineStart, span.start() - 200), span.start());
    }

    boolean isFollowedBy(String text) {
        return file.content().startsWith(text, span.end());
    }

    boolean accepts(Site site) {
        return site.has(Site.Mark.ALIAS) ? form != Form.KEYWORD : fits.test(site);
    }

    Use use() {
        return new Use(file, span, role, renaming);
    }
}
