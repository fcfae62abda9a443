package dev.coedpilot.eclipse.ui.preferences;

import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.ui.Activator;
import dev.coedpilot.eclipse.ui.UiJobs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Text;

/** A key or a token with its Remove button. It never reads a stored one, as that may ask for a master password. */
final class SecretField {
    private static final String UNCHANGED = "Empty keeps a stored one";

    private final String noun;
    private final UnaryOperator<String> parser;
    private final Supplier<Optional<String>> owner;
    private final Text text;
    private final Button remove;
    /** The owners whose secrets are to be removed, until that is applied. */
    private final Set<String> removed = new HashSet<>();

    /**
     * @param owner what the secret is filed under, by the URL that is entered; it refuses an invalid one
     * @param onChange checks the page
     */
    SecretField(
            Text text, String noun, UnaryOperator<String> parser, Supplier<Optional<String>> owner, Runnable onChange) {
        this.text = text;
        this.noun = noun;
        this.parser = parser;
        this.owner = owner;
        text.setMessage(UNCHANGED);
        text.addModifyListener(event -> onChange.run());
        remove = WidgetFactory.button(SWT.PUSH)
                .text("&Remove")
                .onSelect(event -> {
                    removed.add(owner.get().orElseThrow());
                    text.setText("");
                    onChange.run();
                })
                .create(text.getParent());
    }

    void check() {
        // It stays so if the URL is refused.
        remove.setEnabled(false);
        Optional<String> name = owner.get();
        boolean isRemoved = name.filter(removed::contains).isPresent();
        remove.setEnabled(name.isPresent() && !isRemoved);
        text.setMessage(isRemoved ? "None, once you apply" : UNCHANGED);
        if (!parser.apply(text.getText()).isEmpty() && name.isEmpty()) {
            throw new Refusal("A " + noun + " needs the URL that it is for.");
        }
    }

    void save() {
        Map<String, String> changes = new HashMap<>();
        removed.forEach(name -> changes.put(name, ""));
        String entered = parser.apply(text.getText());
        if (!entered.isEmpty()) {
            changes.put(owner.get().orElseThrow(), entered);
        }
        changes.forEach((name, secret) ->
                UiJobs.showIfRefused(Activator.workflow().client().storeKey(name, secret)));
    }

    void clear() {
        removed.clear();
        text.setText("");
    }
}
