package dev.coedpilot.eclipse.ui;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.eclipse.core.model.LlmSettings;
import dev.coedpilot.eclipse.core.model.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.prefs.BackingStoreException;

/** The preference page for the LLM. It never reads a stored key, as that may ask for a master password. */
public final class LlmPage extends FormPage {
    private static final int COLUMNS = 3;
    private static final String KEY_UNCHANGED = "Empty keeps a stored one";

    /** By origin, until they are applied. An empty one is to be removed. */
    private final Map<String, String> changedKeys = new HashMap<>();

    private @Nullable Fields fields;

    private record Fields(
            Text url,
            Text model,
            Text key,
            Button removeKey,
            Combo strategy,
            Text timeout,
            Button followUps,
            Button learn) {}

    @Override
    protected Control createContents(Composite parent) {
        Composite page = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(COLUMNS).applyTo(page);
        note(
                page,
                "An OpenAI-compatible endpoint can write the fixes for review comments. It is sent each comment"
                        + " and the code around it. Without a URL, nothing leaves this machine.");
        Text url = text(page, "&URL:", "None, or such as http://localhost:8080/v1", SWT.NONE, 2);
        Text model = text(page, "&Model:", "Not needed if the endpoint has only one", SWT.NONE, 2);
        Text key = text(page, "&Key:", KEY_UNCHANGED, SWT.PASSWORD, 1);
        Button removeKey = WidgetFactory.button(SWT.PUSH)
                .text("&Remove")
                .onSelect(event -> removeKey())
                .create(page);
        WidgetFactory.label(SWT.NONE).text("&Strategy:").create(page);
        Combo strategy = new Combo(page, SWT.READ_ONLY);
        strategy.setItems(LlmSettings.STRATEGIES.toArray(String[]::new));
        GridDataFactory.swtDefaults().span(2, 1).applyTo(strategy);
        Text timeout = text(page, "&Time-out in seconds:", "", SWT.NONE, 2);
        GridDataFactory.swtDefaults()
                .span(2, 1)
                .hint(convertWidthInCharsToPixels(8), SWT.DEFAULT)
                .applyTo(timeout);
        Button followUps = checkBox(page, "Let it write &follow-up edits too, which sends it code as you type");
        Button learn = checkBox(page, "&Learn: keep the accepted fixes of comments as examples for it");
        note(
                page,
                "The key goes into Eclipse's secure storage, for this URL's host and port alone. Without one, the"
                        + " environment variable COEDPILOT_LLM_KEY counts.");
        fields = new Fields(url, model, key, removeKey, strategy, timeout, followUps, learn);
        show(LlmSettings.load());
        List.of(url, key, timeout).forEach(field -> field.addModifyListener(event -> validate()));
        validate();
        Dialog.applyDialogFont(page);
        return page;
    }

    private void note(Composite page, String text) {
        Label note = WidgetFactory.label(SWT.WRAP).text(text).create(page);
        GridDataFactory.fillDefaults()
                .span(COLUMNS, 1)
                .hint(convertWidthInCharsToPixels(60), SWT.DEFAULT)
                .applyTo(note);
    }

    private static Text text(Composite page, String caption, String ifEmpty, int style, int columns) {
        WidgetFactory.label(SWT.NONE).text(caption).create(page);
        Text text = new Text(page, SWT.BORDER | style);
        text.setMessage(ifEmpty);
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .span(columns, 1)
                .hint(0, SWT.DEFAULT)
                .applyTo(text);
        return text;
    }

    private static Button checkBox(Composite page, String text) {
        Button box = WidgetFactory.button(SWT.CHECK).text(text).create(page);
        GridDataFactory.swtDefaults().span(COLUMNS, 1).applyTo(box);
        return box;
    }

    private void show(LlmSettings settings) {
        Fields own = requireNonNull(fields);
        changedKeys.clear();
        own.key().setText("");
        own.url().setText(settings.url());
        own.model().setText(settings.model());
        own.strategy().select(LlmSettings.STRATEGIES.indexOf(settings.strategy()));
        own.timeout().setText(String.valueOf(settings.timeout()));
        own.followUps().setSelection(settings.followUps());
        own.learn().setSelection(settings.learn());
    }

    private LlmSettings entered() {
        Fields own = requireNonNull(fields);
        return new LlmSettings(
                LlmSettings.parseUrl(own.url().getText()),
                own.model().getText().strip(),
                own.strategy().getText(),
                LlmSettings.parseTimeout(own.timeout().getText()),
                own.followUps().getSelection(),
                own.learn().getSelection());
    }

    private String enteredKey() {
        return LlmSettings.parseKey(requireNonNull(fields).key().getText());
    }

    private void removeKey() {
        changedKeys.put(entered().origin().orElseThrow(), "");
        requireNonNull(fields).key().setText("");
        validate();
    }

    @Override
    void check() {
        Fields own = requireNonNull(fields);
        // It stays so if the URL is refused.
        own.removeKey().setEnabled(false);
        LlmSettings settings = entered();
        boolean isRemoved = settings.origin().filter(changedKeys::containsKey).isPresent();
        own.removeKey().setEnabled(settings.origin().isPresent() && !isRemoved);
        own.key().setMessage(isRemoved ? "None, once you apply" : KEY_UNCHANGED);
        if (!enteredKey().isEmpty() && settings.origin().isEmpty()) {
            throw new Refusal("A key needs the URL that it is for.");
        }
    }

    @Override
    protected void performDefaults() {
        show(LlmSettings.DEFAULT);
        validate();
        super.performDefaults();
    }

    @Override
    void save() throws BackingStoreException {
        LlmSettings settings = entered();
        if (!enteredKey().isEmpty()) {
            changedKeys.put(settings.origin().orElseThrow(), enteredKey());
        }
        changedKeys.forEach((origin, key) ->
                Errands.tellIfRefused(Activator.workflow().client().storeKey(origin, key)));
        settings.save();
        show(settings);
        validate();
    }
}
