package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.tree.Signatures;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;

/** Judges the places that take a function itself, and will call it with a known number of arguments. */
record References(Project project, SourceFile file) {
    boolean refuse(Node name, Declaration before, Declaration now) {
        Node reference = Trees.reference(name);
        List<Integer> counts = name.isName() && isBound(reference, now) ? argumentCounts(reference) : List.of();
        return !counts.isEmpty()
                && Results.isUndecorated(Results.definition(now))
                && counts.stream().anyMatch(count -> takes(before, count))
                && counts.stream().noneMatch(count -> takes(now, count));
    }

    private boolean isBound(Node reference, Declaration function) {
        return Signatures.receiver(Results.definition(function)).isEmpty()
                || reference.child("object").stream()
                        .flatMap(object -> project.typeOf(file, object).stream())
                        .anyMatch(Type.Instance.class::isInstance);
    }

    /** One for each type that is allowed there; none if any of those may be called otherwise. */
    private List<Integer> argumentCounts(Node reference) {
        if (Trees.parent(reference, "decorator").isPresent()) {
            return List.of(1);
        }
        List<Type> allowed = new Expectations(project, file).of(reference);
        return Fit.all(allowed, type -> type.parameters().isPresent() || type.shape() == Type.Shape.PLAIN)
                ? allowed.stream()
                        .flatMap(type -> ((Type.Foreign) type).parameters().stream())
                        .map(List::size)
                        .toList()
                : List.of();
    }

    private static boolean takes(Declaration function, int count) {
        int left = count;
        for (Parameter parameter : function.signature().orElseThrow().parameters()) {
            if (parameter.passing() == Parameter.Passing.REST) {
                left = 0;
            } else if (parameter.takesPosition() && left > 0) {
                left--;
            } else if (!parameter.isOptional()) {
                return false;
            }
        }
        return left == 0;
    }
}
