package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isParameterProperty;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.wrapped;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.scopes.Builtins;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Calls;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One search: a text search finds the tokens of a spelling, and their meanings sort them. */
final class UsageSearch {
    private static final int MOST_HOLDERS = 3;

    private final Project project;
    private final Node target;
    private final boolean isMember;
    private final int holders;
    private final Set<Node> family = new LinkedHashSet<>();
    private final Map<Place, Use> uses = new LinkedHashMap<>();
    private final List<Use> unsettled = new ArrayList<>();

    private record Place(SourceFile file, Span span) {}

    private record Hit(
            SourceFile file, Span span, Node token, Readings.Form form, Use.Renaming renaming, Meaning meaning) {}

    /** @param holders through how many variables that hold a function the search has come */
    UsageSearch(Project project, Node target, int holders) {
        this.project = project;
        this.target = target;
        this.holders = holders;
        isMember = isParameterProperty(parent(target))
                || (Binding.at(target).isEmpty() && !parent(target).is("export_specifier", "namespace_export"));
        family.add(target);
    }

    Usages run() {
        SourceFile home = project.indexOf(target).file();
        boolean isReachable = isMember || isVisibleElsewhere(home);
        List<Hit> hits = hits(
                isReachable && !target.text().startsWith("#")
                        ? project.codebase.filesWith(project.language, target.text())
                        : List.of(home),
                target.text(),
                isReachable);
        grow(hits);
        if (isMember) {
            conform(hits);
        }
        hits.forEach(hit -> sort(hit, isReachable));
        if (isReachable) {
            followAliases(home);
        }
        if (holders < MOST_HOLDERS
                && (holders > 0
                        || declarationOf(target).flatMap(Declaration::signature).isPresent())) {
            followHolders();
        }
        List<Declaration> relatives = family.stream()
                .filter(name -> !name.equals(target))
                .flatMap(name -> declarationOf(name).stream())
                .toList();
        Set<Node> inherited = isMember ? project.members.allInheritedBy(target) : Set.of();
        return new Usages(
                relatives,
                relatives.stream()
                        .filter(each -> inherited.contains(each.nameNode()))
                        .toList(),
                List.copyOf(uses.values()),
                unsettled.stream()
                        .filter(use -> !uses.containsKey(new Place(use.file(), use.name())))
                        .distinct()
                        .toList(),
                isMember && isBoundByLibrary());
    }

    private Optional<Declaration> declarationOf(Node name) {
        return project.isBuiltIn(name)
                ? Optional.empty()
                : project.indexOf(name).declaration(name);
    }

    private boolean isVisibleElsewhere(SourceFile home) {
        return Binding.at(target)
                .map(binding -> isGlobal()
                        || binding.statement().is("export_statement")
                        || binding.name().ancestor("ambient_declaration").isPresent()
                        || isExported(binding.declarer())
                        || project.index(home).identifiers(target.text()).stream()
                                .anyMatch(this::isExported))
                .orElse(true);
    }

    private boolean isGlobal() {
        return Names.globalsOf(project.indexOf(target), target.text()).stream()
                .anyMatch(each -> each.name().equals(target));
    }

    private boolean isExported(Node node) {
        return parent(node).is("export_specifier", "export_statement")
                || project.exports.lists(node)
                || project.exports
                        .assignedBy(project.indexOf(node).file().root())
                        .equals(node);
    }

    private List<Hit> hits(List<SourceFile> files, String name, boolean withMembers) {
        List<Hit> hits = new ArrayList<>();
        for (SourceFile file : files) {
            project.codebase.cancellation().check();
            project.index(file);
            for (Span span : file.occurrences(name)) {
                Node token = file.root().at(span.start());
                if (token.isComment()) {
                    new DocComments(project)
                            .meaningOf(file, token, span)
                            .filter(Meaning::isSettled)
                            .ifPresent(meaning -> hits.add(
                                    new Hit(file, span, token, Readings.Form.PLAIN, Use.Renaming.PLAIN, meaning)));
                } else if (token.span().equals(span)) {
                    for (Readings.Reading reading : project.readings.of(token)) {
                        if (reading.form() == Readings.Form.KEY
                                ? isMember
                                : withMembers || reading.form() != Readings.Form.MEMBER) {
                            hits.add(new Hit(
                                    file,
                                    span,
                                    token,
                                    reading.form(),
                                    reading.renaming(),
                                    reading.finder().get()));
                        }
                    }
                }
            }
        }
        return hits;
    }

    /** Adds what one token means at once with the family, and the keys that fill in nothing but the family. */
    private void grow(List<Hit> hits) {
        for (int size = 0; size < family.size(); ) {
            size = family.size();
            for (Hit hit : hits) {
                List<Node> names = hit.meaning().spelledLike();
                if (hit.meaning().status() == Meaning.Status.ALL
                        && !hit.token().isComment()
                        && !Collections.disjoint(family, names)) {
                    family.addAll(names);
                }
                if (hit.form() == Readings.Form.KEY && isSure(hit)) {
                    family.add(hit.token());
                }
            }
        }
    }

    /** Adds the members that fill in the family's without overriding them. */
    private void conform(List<Hit> hits) {
        Conformance conformance = new Conformance(
                project,
                target.text(),
                hits.stream()
                        .filter(hit -> hit.meaning().names().contains(hit.token()))
                        .map(Hit::token)
                        .toList());
        while (family.addAll(conformance.tiedTo(family))) {
            grow(hits);
        }
        conformance
                .mayBeTiedTo(family)
                .forEach(name -> unsettled.add(new Use(project.indexOf(name).file(), name.span(), Use.Role.OTHER)));
    }

    private boolean isSure(Hit hit) {
        List<Node> names = hit.meaning().spelledLike();
        return (hit.meaning().isSettled() || !hit.meaning().aliases().isEmpty())
                && !names.isEmpty()
                && family.containsAll(names);
    }

    private boolean leadsToFamily(Meaning meaning) {
        return !Collections.disjoint(family, meaning.names()) || !Collections.disjoint(family, meaning.aliases());
    }

    private void sort(Hit hit, boolean isReachable) {
        boolean isRelative = family.contains(hit.token())
                && (hit.form() == Readings.Form.KEY || !hit.token().is("shorthand_property_identifier"));
        if (hit.token().equals(target)
                || (isRelative && declarationOf(hit.token()).isPresent())) {
            return;
        }
        if (isSure(hit) || isRelative) {
            add(hit, hit.renaming());
        } else if (leadsToFamily(hit.meaning()) && !hit.meaning().aliases().isEmpty()) {
            add(hit, Use.Renaming.ALIAS);
        } else if (leadsToFamily(hit.meaning()) || (isReachable && mayBeUse(hit))) {
            unsettled.add(new Use(hit.file(), hit.span(), roleOf(hit.token()), hit.renaming()));
        }
    }

    private boolean mayBeUse(Hit hit) {
        Meaning meaning = hit.meaning();
        if (meaning.isSettled()) {
            // An addition to a library's type is reached through that type.
            return isMember
                    && meaning.names().isEmpty()
                    && hit.form() == Readings.Form.MEMBER
                    && target.ancestor("ambient_declaration").isPresent();
        }
        if (hit.form() != Readings.Form.PLAIN) {
            return isMember || !meaning.isMissing();
        }
        return meaning.aliases().isEmpty()
                && (meaning.isMissing()
                        ? isGlobal()
                        : !isMember || parent(target).is("member_expression", "pair"));
    }

    private void add(Hit hit, Use.Renaming renaming) {
        // In `{a}` both the key and the value may be of the family, as a parameter property is.
        uses.merge(
                new Place(hit.file(), hit.span()),
                new Use(hit.file(), hit.span(), roleOf(hit.token()), renaming),
                (one, other) -> one.renaming().equals(other.renaming())
                                || other.renaming().isAlias()
                        ? one
                        : new Use(one.file(), one.name(), one.role()));
    }

    private Use.Role roleOf(Node token) {
        if (token.isComment()) {
            return Use.Role.DOC;
        }
        if (exists(Calls.expressionAt(token))) {
            return Use.Role.CALL;
        }
        if (declarationOf(target).flatMap(Declaration::signature).isPresent()) {
            if (exists(Calls.unboundAt(token))) {
                return Use.Role.UNBOUND_CALL;
            }
            if (parent(wrapped(referenceOf(token))).is("arguments", "jsx_expression")) {
                return Use.Role.EXACT_REFERENCE;
            }
        }
        return isExported(token)
                        || parent(token).is("import_specifier")
                        || Binding.at(token).filter(Binding::isImport).isPresent()
                ? Use.Role.IMPORT
                : Use.Role.OTHER;
    }

    /** Finds the uses under the names that imports and exports give. */
    private void followAliases(SourceFile home) {
        Set<SourceFile> seen = new LinkedHashSet<>(List.of(home));
        uses.values().stream().filter(use -> use.role() == Use.Role.IMPORT).forEach(use -> seen.add(use.file()));
        Deque<SourceFile> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            SourceFile file = open.pop();
            List<SourceFile> next = new ArrayList<>();
            for (Node alias : project.index(file).aliases()) {
                if (alias.equals(target)
                        || alias.hasText("default")
                        || !leadsToFamily(
                                project.readings.of(alias).get(0).finder().get())) {
                    continue;
                }
                List<SourceFile> files = parent(alias).is("export_specifier")
                                || project.index(file).identifiers(alias.text()).stream()
                                        .anyMatch(this::isExported)
                        ? project.codebase.filesWith(project.language, alias.text())
                        : List.of(file);
                for (Hit hit : hits(files, alias.text(), /* withMembers= */ true)) {
                    if (!hit.meaning().aliases().isEmpty()
                            && leadsToFamily(hit.meaning())
                            && !isSure(hit)
                            && !hit.token().isComment()) {
                        add(hit, Use.Renaming.ALIAS);
                        next.add(hit.file());
                    }
                }
            }
            if (leadsToFamily(project.exports.of(file.root(), "default"))) {
                project.paths
                        .importersOf(file.path())
                        .forEach(path -> project.codebase.file(path).ifPresent(next::add));
            }
            next.stream().filter(seen::add).forEach(open::add);
        }
    }

    /** After {@code const g = f} or {@code exports.g = f} the calls of {@code g} are calls of {@code f}. */
    private void followHolders() {
        for (Use use : List.copyOf(uses.values())) {
            Node holder = holderOf(use.file().root().at(use.name().start()));
            if (exists(holder) && !family.contains(holder)) {
                new UsageSearch(project, holder, holders + 1)
                        .run().uses().stream()
                                .filter(call -> call.isCall()
                                        && project.names
                                                .of(call.file()
                                                        .root()
                                                        .at(call.name().start()))
                                                .names()
                                                .equals(List.of(holder)))
                                .forEach(call -> uses.putIfAbsent(
                                        new Place(call.file(), call.name()),
                                        new Use(call.file(), call.name(), call.role(), Use.Renaming.ALIAS)));
            }
        }
    }

    private Node holderOf(Node token) {
        Node around = parent(wrapped(referenceOf(token)));
        if (token.is("shorthand_property_identifier")) {
            return project.exports.lists(token) ? NONE : token;
        }
        if (token.is("shorthand_property_identifier_pattern") || inField(token, "key", "pair_pattern")) {
            Node variable = token.field().equals("key") ? child(around, "value") : token;
            return Binding.at(variable).filter(each -> !each.isImport()).isPresent() ? variable : NONE;
        }
        if (around.is("assignment_expression")) {
            Node name = lastName(child(around, "left"));
            return project.indexOf(token).assignments().declares(name) ? name : NONE;
        }
        boolean isHeld = around.is("pair", "field_definition", "public_field_definition")
                || (around.is("variable_declarator") && !holds(parent(around), "let"));
        return isHeld
                        && !exists(annotation(around))
                        && nameOf(around).isName()
                        && !nameOf(around).equals(token)
                ? nameOf(around)
                : NONE;
    }

    private boolean isBoundByLibrary() {
        return (Builtins.isProtocol(target.text()) && isFunction(parent(target)))
                || family.stream().anyMatch(name -> {
                    List<Meaning> inherited = project.members.inheritedBy(name);
                    return project.isBuiltIn(name)
                            || (inherited.stream().allMatch(each -> each.names().isEmpty())
                                    && inherited.stream().anyMatch(each -> !each.isMissing())
                                    && (holds(namedBy(name), "override_modifier") || Builtins.isHook(name.text())));
                });
    }
}
