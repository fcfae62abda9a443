package dev.coedpilot.eclipse.ui;

import dev.coedpilot.eclipse.core.Client;
import dev.coedpilot.eclipse.core.model.ServerState;
import dev.coedpilot.eclipse.ui.preferences.SettingsPage;
import java.util.Locale;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.eclipse.ui.menus.WorkbenchWindowControlContribution;

/** In the status bar: what the server is doing, where its model runs, and why it has failed. */
public final class StatusItem extends WorkbenchWindowControlContribution {
    /** The bar would jump at every round if the width followed the text. */
    private static final String WIDEST = "CoEdPilot: indexing (remote)";

    @Override
    protected Control createControl(Composite parent) {
        Composite frame = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().applyTo(frame);
        CLabel label = new CLabel(frame, SWT.NONE);
        label.setTopMargin(0);
        label.setBottomMargin(0);
        label.setImage(Icon.LOGO.image());
        label.setText(WIDEST);
        GridDataFactory.fillDefaults()
                .grab(false, true)
                .hint(label.computeSize(SWT.DEFAULT, SWT.DEFAULT).x, SWT.DEFAULT)
                .applyTo(label);
        Client client = Activator.workflow().client();
        Menu menu = new Menu(label);
        MenuItem cause = new MenuItem(menu, SWT.PUSH);
        cause.setEnabled(false);
        Menus.item(menu, "Show Edit &Locations", () -> LocationsView.show(IWorkbenchPage.VIEW_ACTIVATE));
        Menus.item(menu, "&Restart the Server", client::restart);
        Menus.item(
                menu,
                "&Preferences...",
                () -> PreferencesUtil.createPreferenceDialogOn(label.getShell(), SettingsPage.ID, null, null)
                        .open());
        label.addListener(SWT.MouseUp, event -> menu.setVisible(true));
        UiJobs.onClientChange(client, label, () -> {
            ServerState state = client.state();
            String explanation =
                    LegacyActionTools.escapeMnemonics(isDegraded(state) ? state.cause() : explanation(state));
            label.setText(text(state));
            label.setImage(
                    (state.phase() == ServerState.Phase.FAILED || isDegraded(state) ? Icon.FAILED : Icon.LOGO).image());
            label.setToolTipText(explanation);
            cause.setText(explanation);
        });
        return frame;
    }

    /** It works, but without the model service or the GPU that it should have. */
    private static boolean isDegraded(ServerState state) {
        return state.phase() != ServerState.Phase.FAILED && !state.cause().isEmpty();
    }

    private static String text(ServerState state) {
        String device =
                state.device().equals("remote") ? "remote" : state.device().toUpperCase(Locale.ROOT);
        return "CoEdPilot: " + state.phase().name().toLowerCase(Locale.ROOT)
                + (device.isEmpty() ? "" : " (" + device + ")");
    }

    private static String explanation(ServerState state) {
        return switch (state.phase()) {
            case IDLE -> "It starts with your first edit.";
            case STARTING -> "It is loading its model.";
            case INDEXING -> "It is reading your projects.";
            case READY -> "It is waiting for your next edit.";
            case WORKING -> "It is looking for places that need a change.";
            case OFF -> "It is turned off in its preferences.";
            case FAILED -> "Failed: " + state.cause();
        };
    }
}
