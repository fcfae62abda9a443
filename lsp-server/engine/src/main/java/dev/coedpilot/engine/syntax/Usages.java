package dev.coedpilot.engine.syntax;

import java.util.List;

/**
 * All that is tied to a declaration.
 *
 * @param family the other declarations that must keep its name and signature: those that it overrides or implements,
 *     those that override any of these, and its overload signatures and accessors
 * @param overridden the part of the family that it overrides or implements itself
 * @param uses of it and of its family, without the names of those declarations. A type's constructors' names are uses.
 * @param unsettled those that may be uses. Any other name of its spelling is surely something else.
 * @param isBoundByLibrary whether a library or the language dictates its name and signature, as for {@code toString}
 */
public record Usages(
        List<Declaration> family,
        List<Declaration> overridden,
        List<Use> uses,
        List<Use> unsettled,
        boolean isBoundByLibrary) {
    public Usages {
        family = List.copyOf(family);
        overridden = List.copyOf(overridden);
        uses = List.copyOf(uses);
        unsettled = List.copyOf(unsettled);
    }

    /** Of one that has no family. */
    public static Usages of(List<Use> uses, List<Use> unsettled) {
        return new Usages(List.of(), List.of(), uses, unsettled, /* isBoundByLibrary= */ false);
    }
}
