package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How one grammar writes declarations and names. The rules that resolve them are the same for all. */
interface Dialect {
    Set<String> extensions();

    Node parse(String path, String content);

    /** Empty unless the token declares something. */
    Optional<Site> siteOf(SourceFile file, Node token);

    /** What a word is at its place: nothing, one mention, or two for a shorthand. It is given as a plain one. */
    List<Mention> mentions(Mention word);

    /** The names of the types whose members code at a node can name plainly, innermost first. */
    List<Node> typesAround(Node node);

    /** What a type extends, implements or stands for, if this occurrence of its name says so. */
    List<Node> supertypes(Node name);

    /** The types of a function's parameters, without white space. Empty where nothing is overloaded. */
    List<String> parameterTypes(Site site);

    Visibility visibility(Codebase codebase);
}
