package dev.coedpilot.eclipse.ui.quickfix;

import dev.coedpilot.eclipse.core.model.Location;
import dev.coedpilot.eclipse.ui.Icon;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What an entry of a quick-fix list says and does.
 *
 * @param forMany what it does in the Problems view, if it can serve several markers there
 */
record QuickFixEntry(String label, String html, Icon icon, Runnable action, Optional<ForMany> forMany) {
    record ForMany(String label, Predicate<Location> serves, Consumer<List<Location>> action) {}

    QuickFixEntry(String label, String html, Icon icon, Runnable action) {
        this(label, html, icon, action, Optional.empty());
    }

    QuickFixEntry alsoForMany(String manyLabel, Predicate<Location> serves, Consumer<List<Location>> manyAction) {
        return new QuickFixEntry(label, html, icon, action, Optional.of(new ForMany(manyLabel, serves, manyAction)));
    }
}
