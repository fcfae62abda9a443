package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.unique.Meaning.Certainty;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The types that are written in the code, and what they extend. */
final class Types {
    /** The libraries' types through which the members of another are reached. */
    private static final Set<String> WRAPPERS = Set.of(
            "Box",
            "Rc",
            "Arc",
            "Ref",
            "RefMut",
            "MutexGuard",
            "Pin",
            "Cow",
            "unique_ptr",
            "shared_ptr",
            "optional",
            "iterator",
            "const_iterator");

    private final NameIndex index;
    private final Dialect dialect;
    private final Meanings meanings;
    private final Map<Binding, Lineage> lineages = new HashMap<>();

    /**
     * A type with its supertypes, as far as the project declares them.
     *
     * @param isForeign whether the type itself is a library's
     */
    record Lineage(Set<Binding> types, boolean isComplete, boolean isForeign) {
        static final Lineage UNKNOWN = new Lineage(Set.of(), /* isComplete= */ false, /* isForeign= */ false);
        static final Lineage FOREIGN = new Lineage(Set.of(), /* isComplete= */ false, /* isForeign= */ true);

        boolean isModule() {
            return types.stream().anyMatch(type -> type.site().has(Mark.MODULE));
        }
    }

    Types(NameIndex index, Dialect dialect, Meanings meanings) {
        this.index = index;
        this.dialect = dialect;
        this.meanings = meanings;
    }

    /** Of a type's name, or of the type of what a name stands for or returns. */
    Lineage lineageOf(SourceFile start, Node first) {
        SourceFile file = start;
        Node name = first;
        Set<Node> passed = new HashSet<>();
        while (passed.add(name)) {
            Meaning meaning = meanings.of(file, name);
            Optional<Mention> mention =
                    index.mentionsAt(file, name.span()).stream().findFirst();
            boolean isCalled = mention.filter(each -> each.role() == Role.CALL).isPresent();
            if (meaning.sure().isEmpty()) {
                boolean isType = name.is("type_identifier", "namespace_identifier")
                        || (!isCalled && Nodes.isCapitalised(name))
                        || mention.filter(each -> each.isFollowedBy("::")).isPresent();
                boolean isForeign = meaning.certainty() == Certainty.FOREIGN && !WRAPPERS.contains(name.text());
                return isType && isForeign ? Lineage.FOREIGN : Lineage.UNKNOWN;
            }
            Binding binding = meaning.sure().get();
            Site site = binding.site();
            if (site.is(Kind.TYPE)) {
                return lineage(binding);
            }
            if (site.type().isEmpty() || (isCalled && !site.is(Kind.FUNCTION))) {
                break;
            }
            file = binding.file();
            name = site.type().get();
        }
        return Lineage.UNKNOWN;
    }

    Lineage lineage(Binding type) {
        Lineage lineage = lineages.get(type);
        if (lineage == null) {
            lineages.put(type, new Lineage(Set.of(type), /* isComplete= */ false, /* isForeign= */ false));
            lineage = collect(type);
            lineages.put(type, lineage);
        }
        return lineage;
    }

    private Lineage collect(Binding type) {
        Set<Binding> own = meanings.families().of(type);
        Set<Binding> all = new HashSet<>(own);
        boolean isComplete = true;
        String name = type.name().text();
        for (SourceFile file : type.site().isLocal() ? List.of(type.file()) : index.filesWith(name)) {
            for (Node node : file.names(name)) {
                List<Node> supertypes = dialect.supertypes(node);
                if (supertypes.isEmpty()
                        || meanings.of(file, node).sure().filter(own::contains).isEmpty()) {
                    continue;
                }
                for (Node supertype : supertypes) {
                    Lineage above = lineageOf(file, supertype);
                    all.addAll(above.types());
                    isComplete &= above.isComplete();
                }
            }
        }
        return new Lineage(all, isComplete, /* isForeign= */ false);
    }

    /** Empty also where that is a library's type, as an extension's may be. */
    Optional<Binding> holderOf(Binding member) {
        return member.site().holder().flatMap(name -> typeAt(member.file(), name));
    }

    Optional<Binding> typeAt(SourceFile file, Node name) {
        return meanings.of(file, name).sure().filter(each -> each.site().is(Kind.TYPE));
    }

    boolean isHeldInProject(Binding member) {
        return !member.site().has(Mark.EXTENSION)
                && holderOf(member).filter(holder -> !holder.site().isLocal()).isPresent();
    }
}
