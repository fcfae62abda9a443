package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer.Carried;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.syntax.java.Imports.Import;
import dev.coedpilot.syntax.java.ecj.TypeScope.Member;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites code so that it means at one place what it does at another, which may be in another state of the project. */
final class Carrier {
    /** What makes a file of a parameter, an expression and a type. */
    private static final List<String> FRAMES =
            List.of("class $ { void $(%s) {} }", "class $ { int $ = %s; }", "class $ { void $(%s $) {} }");

    private static final List<String> COMMON_PACKAGES = List.of(
            "java.util",
            "java.util.function",
            "java.util.concurrent",
            "java.io",
            "java.nio.file",
            "java.nio.charset",
            "java.time",
            "java.math");
    private static final Pattern QUALIFIED_TYPE = Pattern.compile("\\b[a-z]\\w*(\\.\\w+)+");

    private final Place from;
    private final Place to;

    Carrier(Place from, Place to) {
        this.from = from;
        this.to = to;
    }

    Optional<Carried> carry(String code) {
        for (String frame : FRAMES) {
            SourceFile probe =
                    new SourceFile(from.file().path(), from.file().language(), Text.of(frame.replace("%s", code)));
            if (probe.errors().isEmpty()) {
                int start = frame.indexOf("%s");
                return carry(probe, new Span(start, start + code.length()));
            }
        }
        return Optional.empty();
    }

    private Optional<Carried> carry(SourceFile probe, Span span) {
        Locals own = new Locals(probe);
        StringBuilder code = new StringBuilder();
        Set<TextEdit> imports = new LinkedHashSet<>();
        int copied = span.start();
        for (Node token : probe.root().tokensIn(span)) {
            if (token.is("this", "super")
                    && (to.instance().isEmpty() || !to.instance().equals(from.instance()))) {
                return Optional.empty();
            }
            if (Trees.isLeading(token)
                    && !(Locals.mayNameVariable(token)
                            && own.find(token.text(), token.start()).isPresent())) {
                Optional<Carried> name =
                        name(token, from.file().content().startsWith(probe.content(span), from.offset()));
                if (name.isEmpty()) {
                    return name;
                }
                code.append(probe.content(), copied, token.start())
                        .append(name.get().code());
                imports.addAll(name.get().imports());
                copied = token.end();
            }
        }
        return Optional.of(
                new Carried(code.append(probe.content(), copied, span.end()).toString(), List.copyOf(imports)));
    }

    /**
     * @param token a name that is looked up in the scopes around it
     * @param isWritten whether it stands at the first place, and so means something there
     */
    Optional<Carried> name(Node token, boolean isWritten) {
        String name = token.text();
        if (Trees.isUnqualifiedCall(token)) {
            Optional<Member> method = from.scope().method(name);
            return method.isPresent()
                    ? member(method.get(), to.scope().method(name), true)
                    : fromLibrary(name, isWritten);
        }
        if (Locals.mayNameVariable(token)) {
            Optional<Declaration> local = from.local(name);
            if (local.isPresent()) {
                return kept(name, to.local(name).equals(local) && to.values().isReadable(local.get()));
            }
            Optional<Member> field = from.scope().field(name);
            if (field.isPresent()) {
                return member(
                        field.get(),
                        to.scope().field(name).filter(unused -> to.local(name).isEmpty()),
                        false);
            }
        }
        if (from.localType(name).isPresent()) {
            return kept(name, to.localType(name).isPresent());
        }
        Optional<Member> type = from.scope().type(name);
        if (type.isPresent()) {
            return type.get().isStatic() ? type(type.get().qualifiedName(), token) : typeParameter(type.get());
        }
        if (from.imports().single(name).isPresent() || isWritten) {
            return fromLibrary(name, isWritten).or(() -> kept(name, isPackage(token)));
        }
        return isPackage(token) ? kept(name, true) : guess(token);
    }

    private static Optional<Carried> kept(String name, boolean isRight) {
        return isRight ? Optional.of(new Carried(name, List.of())) : Optional.empty();
    }

    private Optional<Carried> member(Member member, Optional<Member> visible, boolean isMethod) {
        boolean isVisible = visible.filter(other -> other.isAccessible() && isSame(member, other))
                .isPresent();
        if (isMethod && !member.isStatic()) {
            return kept(member.name(), isVisible && to.instance().isPresent());
        }
        if (isVisible) {
            boolean isImported = member.isStatic()
                    && !member.symbol().path().equals(to.file().path());
            return kept(
                    member.name(),
                    isMethod
                            || isImported
                            || to.values().all().stream()
                                    .anyMatch(value -> value.name().equals(member.name())));
        }
        return to.nameMember(member.owner(), member.name(), isMethod);
    }

    private boolean isSame(Member one, Member other) {
        return one.qualifiedName().equals(other.qualifiedName())
                && (!one.owner().isEmpty() || one.symbol().equals(other.symbol()));
    }

    /** The members that follow the type's name must be there too. */
    private Optional<Carried> type(String qualifiedName, Node token) {
        return to.nameType(qualifiedName).filter(unused -> exists(qualifiedName, token));
    }

    private boolean isPackage(Node token) {
        return Character.isLowerCase(token.text().charAt(0))
                && to.local(token.text()).isEmpty()
                && to.scope().field(token.text()).isEmpty()
                && exists(token.text(), token);
    }

    private boolean exists(String start, Node token) {
        StringBuilder name = new StringBuilder(start);
        Node node = token;
        for (Node parent : token.ancestors().toList()) {
            Optional<Node> next = parent.children().stream()
                    .filter(child -> child.isName() && Trees.qualifiedAt(child).isPresent())
                    .findFirst();
            if (parent.start() != token.start() || next.isEmpty() || node.is("method_invocation")) {
                break;
            }
            name.append('.').append(next.get().text());
            node = parent;
        }
        return to.find(name.toString(), node.is("method_invocation", "method_reference"))
                .isPresent();
    }

    private Optional<Carried> typeParameter(Member parameter) {
        return kept(
                        parameter.name(),
                        to.scope()
                                .type(parameter.name())
                                .filter(parameter::isSameAs)
                                .isPresent())
                .or(() -> to.scope().argumentFor(parameter.symbol()).map(this::shortened));
    }

    private Carried shortened(String type) {
        List<TextEdit> imports = new ArrayList<>();
        String code = QUALIFIED_TYPE.matcher(type).replaceAll(match -> {
            Carried name = to.nameType(match.group())
                    .orElse(new Carried(match.group().substring(match.group().lastIndexOf('.') + 1), List.of()));
            imports.addAll(name.imports());
            return Matcher.quoteReplacement(name.code());
        });
        return new Carried(code, imports);
    }

    /** Of a name that is not found, only its import is known. */
    private Optional<Carried> fromLibrary(String name, boolean isWritten) {
        Optional<Import> needed = from.imports().single(name);
        Optional<Import> present = to.imports().single(name);
        if (needed.isEmpty()) {
            List<Import> stars =
                    from.imports().all().stream().filter(Import::isStar).toList();
            return kept(
                    name,
                    isWritten
                            && present.isEmpty()
                            && (from.file().path().equals(to.file().path())
                                    || (!stars.isEmpty()
                                            && stars.stream()
                                                    .allMatch(star -> to.imports()
                                                            .star(star.name())
                                                            .isPresent()))));
        }
        String qualified = needed.get().name();
        if (present.filter(other -> other.name().equals(qualified)).isPresent()) {
            return kept(name, true);
        }
        boolean isTaken = present.isPresent()
                || to.scope().type(name).isPresent()
                || to.scope().field(name).isPresent()
                || to.scope().method(name).isPresent()
                || to.local(name).isPresent();
        return Optional.of(
                isTaken
                        ? new Carried(qualified, List.of())
                        : new Carried(
                                name,
                                List.of(to.imports().add(qualified, needed.get().isStatic()))));
    }

    /** A type that the user names in a value, and that neither place imports: it counts if there is just one. */
    private Optional<Carried> guess(Node token) {
        String name = token.text();
        if (from.equals(to) || !Character.isUpperCase(name.charAt(0))) {
            return Optional.empty();
        }
        Stream<String> declared = to.meanings().pathsWith(name).stream()
                .flatMap(path -> to.meanings().semantics().outerTypes(path).stream())
                .filter(type -> type.name().equals(name))
                .flatMap(type -> to.meanings().declaration(type.symbol()).stream())
                .map(Moves::qualifiedName);
        List<Carried> found = Stream.concat(declared, COMMON_PACKAGES.stream().map(each -> each + "." + name))
                .flatMap(qualified -> type(qualified, token).stream())
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }
}
