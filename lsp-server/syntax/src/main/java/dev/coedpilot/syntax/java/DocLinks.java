package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.java.ecj.TypeScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rewrites the parameter types that a link in documentation spells out. */
final class DocLinks {
    private static final Pattern LIST = Pattern.compile("\\(([^(){}]*)\\)");
    private static final Pattern TYPE_ARGUMENTS = Pattern.compile("<.*>|@\\S+\\s*", Pattern.DOTALL);

    private DocLinks() {}

    static Optional<Repair> mend(Use link, Declaration before, Declaration method, Meanings now) {
        SourceFile file = link.file();
        Matcher list = LIST.matcher(file.content())
                .region(link.name().end(), file.content().length());
        if (!list.lookingAt() || !now.codebase().resolver(file.language()).isDangling(file, link.name())) {
            return Optional.empty();
        }
        List<Parameter> old = before.signature().orElseThrow().parameters();
        List<String> written = Arrays.stream(
                        list.group(1).replaceAll("\\n\\s*\\*?", " ").split(",", -1))
                .map(String::strip)
                .filter(each -> !each.isEmpty())
                .toList();
        if (written.size() != old.size()) {
            return Optional.empty();
        }
        boolean hasNames = written.stream().anyMatch(each -> each.matches(".*\\s\\w+"));
        String reason = "Links to `" + method.name() + "`, whose parameters have changed";
        List<String> entries = new ArrayList<>();
        for (Parameter parameter : method.signature().orElseThrow().parameters()) {
            Optional<String> type = IntStream.range(0, old.size())
                    .filter(index -> old.get(index).type().equals(parameter.type()))
                    .mapToObj(index -> written.get(index).replaceFirst("\\s+\\w+$", ""))
                    .findFirst()
                    .or(() -> spell(parameter, method, link, now));
            if (type.isEmpty()) {
                return Optional.of(Repair.unresolved(file, link.name(), reason));
            }
            entries.add(type.get() + (hasNames ? " " + parameter.name() : ""));
        }
        return Optional.of(Repair.of(
                file, reason, new TextEdit(new Span(list.start(1), list.end(1)), String.join(", ", entries))));
    }

    /** Without type arguments, and qualified rather than imported for a comment's sake. */
    private static Optional<String> spell(Parameter parameter, Declaration method, Use link, Meanings now) {
        String erased = TYPE_ARGUMENTS.matcher(parameter.type()).replaceAll("");
        String first = erased.split("\\W", -1)[0];
        Optional<Place> from = Place.at(now, method.file(), parameter.span().start());
        Optional<String> qualified = from.flatMap(place -> place.scope().type(first))
                .filter(TypeScope.Member::isStatic)
                .map(TypeScope.Member::qualifiedName)
                .or(() -> new Imports(method.file()).single(first).map(Imports.Import::name));
        if (qualified.isEmpty()) {
            // What is left is a primitive, a qualified name or a type parameter, which a link spells as its bound.
            return Character.isLowerCase(first.charAt(0))
                    ? Optional.of(erased)
                    : method.file().declarations().stream()
                            .filter(each -> each.node().is("type_parameter")
                                    && each.name().equals(first)
                                    && each.owner()
                                            .filter(owner -> owner.node().span().contains(parameter.span()))
                                            .isPresent())
                            .reduce((outer, inner) -> inner)
                            .filter(each ->
                                    each.node().childOfType("type_bound").isEmpty())
                            .map(unused -> "Object" + erased.substring(first.length()));
        }
        boolean isVisible = link.file() == method.file()
                || Place.at(now, link.file(), link.name().start())
                        .flatMap(place -> place.scope().type(first))
                        .map(TypeScope.Member::qualifiedName)
                        .equals(qualified);
        return Optional.of(isVisible ? erased : qualified.get() + erased.substring(first.length()));
    }
}
