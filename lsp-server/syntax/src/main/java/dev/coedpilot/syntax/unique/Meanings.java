package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.unique.Meaning.Certainty;
import dev.coedpilot.syntax.unique.Mention.Clarity;
import dev.coedpilot.syntax.unique.Mention.Form;
import dev.coedpilot.syntax.unique.Site.Mark;
import dev.coedpilot.syntax.unique.Visibility.Sight;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a mention stands for. */
final class Meanings {
    /** Of receivers, imports and supertypes that lead to each other. */
    private static final int MAX_DEPTH = 40;

    private final NameIndex index;
    private final Dialect dialect;
    private final Visibility visibility;
    private final Types types;
    private final Families families;
    private final Map<Node, Meaning> known = new HashMap<>();
    private int depth;

    Meanings(NameIndex index, Dialect dialect, Visibility visibility) {
        this.index = index;
        this.dialect = dialect;
        this.visibility = visibility;
        types = new Types(index, dialect, this);
        families = new Families(index, dialect, visibility, types);
    }

    Families families() {
        return families;
    }

    /** Of a name in code, also a declaration's own. */
    Meaning of(SourceFile file, Node name) {
        Meaning meaning = known.get(name);
        if (meaning != null || depth == MAX_DEPTH) {
            return meaning == null ? Meaning.UNKNOWN : meaning;
        }
        // What leads back to itself is unknown.
        known.put(name, Meaning.UNKNOWN);
        depth++;
        boolean isFound = false;
        try {
            meaning = index.declaredAt(file, name)
                    .map(Meaning::evident)
                    .or(() -> index.mentionsAt(file, name.span()).stream()
                            .findFirst()
                            .map(this::of))
                    .orElse(Meaning.UNKNOWN);
            known.put(name, meaning);
            isFound = true;
            return meaning;
        } finally {
            depth--;
            if (!isFound) {
                known.remove(name);
            }
        }
    }

    Meaning of(Mention mention) {
        Meaning meaning =
                switch (mention.form()) {
                    case PLAIN, TYPE -> local(mention).orElseGet(() -> plain(mention));
                    case EXPANDED -> local(mention).orElseGet(() -> expanded(mention));
                    case MEMBER -> member(mention);
                    case CONSTRUCTOR ->
                        mention.via()
                                .filter(type -> type.hasText(mention.name()))
                                .map(type -> of(mention.file(), type))
                                .orElse(Meaning.UNKNOWN);
                    case KEYWORD -> keyword(mention);
                    case FOREIGN -> new Meaning(candidates(mention), Certainty.FOREIGN);
                };
        Optional<Site> site = meaning.sure().map(Binding::site);
        if (site.isEmpty()) {
            return meaning;
        }
        if (mention.clarity() == Clarity.DOUBTFUL || isAmbiguous(mention, site.get())) {
            return new Meaning(
                    Stream.concat(meaning.candidates().stream(), candidates(mention).stream())
                            .toList(),
                    Certainty.UNSURE);
        }
        return mention.clarity() == Clarity.VEILED && !site.get().isLocal() ? meaning.atMost(byName(mention)) : meaning;
    }

    /** A call may pass a value by, and a value that is named as its type is may be either before a dot. */
    private static boolean isAmbiguous(Mention mention, Site site) {
        return (mention.role() == Role.CALL && site.has(Mark.DATA))
                || (site.is(Kind.FIELD)
                        && mention.form() == Form.PLAIN
                        && mention.isFollowedBy(".")
                        && site.type()
                                .filter(type -> type.hasText(mention.name()))
                                .isPresent());
    }

    private Optional<Meaning> local(Mention mention) {
        int offset = mention.span().start();
        List<Binding> inFile = index.declaredIn(mention.file(), mention.name());
        return inFile.stream()
                .filter(each -> each.site().covers(offset) && mention.accepts(each.site()))
                .max(Comparator.comparingInt(each -> each.site().scope().get(0).start()))
                .map(local -> {
                    List<Binding> inLocalTypes = inFile.stream()
                            .filter(each -> each.site().isMember()
                                    && mention.accepts(each.site())
                                    && local.site().covers(each.name().start())
                                    && Nodes.parent(each.site().node()).span().contains(offset))
                            .toList();
                    return inLocalTypes.isEmpty() ? Meaning.evident(local) : unsure(local, inLocalTypes);
                });
    }

    private static Meaning unsure(Binding local, List<Binding> others) {
        return new Meaning(Stream.concat(Stream.of(local), others.stream()).toList(), Certainty.UNSURE);
    }

    private Meaning expanded(Mention mention) {
        List<Binding> all = index.declared(mention.name()).stream()
                .filter(each -> !each.site().isLocal() || !each.site().has(Mark.MACRO))
                .toList();
        return all.stream().anyMatch(each -> each.site().isLocal())
                ? new Meaning(all, Certainty.UNSURE)
                : plain(mention);
    }

    private Meaning plain(Mention mention) {
        List<Binding> all = candidates(mention);
        if (all.isEmpty()) {
            return new Meaning(all, Certainty.FOREIGN);
        }
        boolean mayBeInherited = false;
        if (mention.form() != Form.TYPE
                || all.stream().anyMatch(each -> each.site().isMember())) {
            for (Node around : dialect.typesAround(mention.node())) {
                Types.Lineage lineage = types.lineageOf(mention.file(), around);
                Optional<Meaning> member = among(mention, all, lineage);
                if (member.isPresent()) {
                    return member.get();
                }
                mayBeInherited |= mention.form() != Form.TYPE && !lineage.isComplete();
            }
        }
        Meaning meaning = visibility
                .importOf(mention)
                .filter(name -> !name.equals(mention.node()))
                .map(name -> imported(of(mention.file(), name), all))
                .orElseGet(() -> inSight(mention, all));
        return mayBeInherited ? meaning.atMost(byName(mention)) : meaning;
    }

    private static Meaning imported(Meaning meaning, List<Binding> all) {
        return meaning.sure().filter(all::contains).isPresent()
                ? meaning
                : new Meaning(all, meaning.certainty()).atMost(Certainty.UNSURE);
    }

    private Meaning inSight(Mention mention, List<Binding> all) {
        Map<Sight, List<Binding>> bySight =
                all.stream().collect(Collectors.groupingBy(each -> visibility.sight(mention, each)));
        List<Binding> seen = bySight.getOrDefault(Sight.SEEN, List.of());
        List<Binding> possible = bySight.getOrDefault(Sight.POSSIBLE, List.of());
        if (!seen.isEmpty() && families.of(seen.get(0)).containsAll(possible)) {
            return settled(seen, Certainty.EVIDENT);
        }
        return settled(all, possible.isEmpty() ? Certainty.UNSURE : byName(mention));
    }

    private Meaning member(Mention mention) {
        List<Binding> all = candidates(mention);
        if (all.isEmpty()) {
            return new Meaning(all, Certainty.FOREIGN);
        }
        Types.Lineage lineage =
                mention.via().map(via -> types.lineageOf(mention.file(), via)).orElse(Types.Lineage.UNKNOWN);
        Optional<Meaning> member = among(mention, all, lineage);
        if (member.isPresent()) {
            return member.get();
        }
        List<Binding> reached = all.stream()
                .filter(each -> each.site().isMember()
                        ? mention.role() == Role.IMPORT
                                && each.site().has(Mark.EXTENSION)
                                && visibility.leadsTo(mention, each)
                        : lineage.isModule() || visibility.leadsTo(mention, each))
                .toList();
        if (!reached.isEmpty()) {
            // A module may also pass on a library's name.
            return settled(reached, Certainty.BY_NAME);
        }
        List<Binding> members =
                all.stream().filter(each -> each.site().holder().isPresent()).toList();
        if (members.isEmpty()
                || mention.role() == Role.IMPORT
                || (lineage.isForeign() && members.stream().allMatch(types::isHeldInProject))) {
            return new Meaning(all, Certainty.FOREIGN);
        }
        return settled(members, byName(mention));
    }

    /** Empty if the types have no member of the name. */
    private Optional<Meaning> among(Mention mention, List<Binding> all, Types.Lineage lineage) {
        List<Binding> members = all.stream()
                .filter(each ->
                        types.holderOf(each).filter(lineage.types()::contains).isPresent())
                .toList();
        if (members.isEmpty()) {
            return Optional.empty();
        }
        Binding first = members.get(0);
        boolean mayBeOverloaded = !lineage.isComplete()
                && first.site().is(Kind.FUNCTION)
                && !dialect.parameterTypes(first.site()).isEmpty();
        return Optional.of(settled(members, mayBeOverloaded ? byName(mention) : Certainty.EVIDENT));
    }

    private Meaning keyword(Mention mention) {
        if (mention.via().isEmpty()) {
            return Meaning.UNKNOWN;
        }
        Node callee = mention.via().get();
        Meaning called = of(mention.file(), callee);
        List<Binding> parameters = index.declared(mention.name()).stream()
                .filter(each -> mention.accepts(each.site()))
                .filter(each -> calleeOf(each.declaration())
                        .filter(owner -> owner.name().equals(callee.text()))
                        .isPresent())
                .toList();
        boolean isSure = parameters.size() == 1
                && called.sure().stream()
                        .flatMap(each -> families.of(each).stream())
                        .map(Binding::declaration)
                        .toList()
                        .equals(calleeOf(parameters.get(0).declaration()).stream()
                                .toList());
        return new Meaning(parameters, isSure ? called.certainty() : Certainty.UNSURE);
    }

    /** What a call names to pass a parameter: its function, or its constructor's type. */
    private static Optional<Declaration> calleeOf(Declaration parameter) {
        return parameter
                .owner()
                .flatMap(owner -> owner.kind() == Kind.CONSTRUCTOR ? owner.owner() : Optional.of(owner));
    }

    private List<Binding> candidates(Mention mention) {
        List<Binding> all = index.nonLocal(mention.name()).stream()
                .filter(each -> mention.accepts(each.site()))
                .filter(each ->
                        !each.site().has(Mark.OUT_OF_LINE) || families.of(each).size() == 1)
                .toList();
        // A bare name is a typedef's rather than its struct's.
        return all.stream()
                        .anyMatch(each ->
                                !each.site().has(Mark.TAG) && each.site().is(Kind.TYPE))
                ? all.stream().filter(each -> !each.site().has(Mark.TAG)).toList()
                : all;
    }

    private Meaning settled(List<Binding> candidates, Certainty certainty) {
        return new Meaning(
                candidates, families.of(candidates.get(0)).containsAll(candidates) ? certainty : Certainty.UNSURE);
    }

    private static Certainty byName(Mention mention) {
        return CommonNames.isDistinctive(mention.name()) ? Certainty.BY_NAME : Certainty.UNSURE;
    }
}
