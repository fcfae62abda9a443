package dev.coedpilot.engine.symbols.diff;

import dev.coedpilot.engine.syntax.Declaration;
import java.util.Optional;

/**
 * One declaration as it was and as it is.
 *
 * @param parameters if both have a signature
 */
public record DeclarationPair(Declaration before, Declaration now, Optional<ParameterMap> parameters) {
    boolean isRenamed() {
        return before.kind() != Declaration.Kind.CONSTRUCTOR && !before.name().equals(now.name());
    }
}
