package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.bench.finish.check.Overlay;
import dev.coedpilot.bench.finish.check.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An edit and its truth. All lines are those of the edited files.
 *
 * @param name the declaration's old one, or that by which it is called
 * @param declaration where it is now; absent if it was deleted, or is a file
 * @param values what callers pass for new parameters
 * @param focus the files that the compiler checks, besides those that changed
 * @param errors all that are new, also those that are no broken places
 */
public record EditCase(
        String id,
        EditKind kind,
        String summary,
        String name,
        String newName,
        @Nullable Line declaration,
        Map<String, String> values,
        Overlay edited,
        Set<String> focus,
        List<Problem> errors,
        List<BrokenPlace> broken,
        List<Mention> mentions) {}
