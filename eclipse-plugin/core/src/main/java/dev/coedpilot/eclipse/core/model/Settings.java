package dev.coedpilot.eclipse.core.model;

import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.IPreferencesService;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.osgi.service.prefs.BackingStoreException;

/**
 * The user's preferences.
 *
 * @param threshold empty to leave it to the project, or else the server
 * @param exclude patterns as in {@code .gitignore}
 */
public record Settings(boolean enabled, boolean automatic, Optional<Double> threshold, List<String> exclude) {
    public static final Settings DEFAULT = new Settings(true, true, Optional.empty(), List.of());

    private static final String NODE = "dev.coedpilot.eclipse.core";
    private static final int FORMAT_VERSION = 1;

    /** Where the workspace keeps them. */
    public static IEclipsePreferences node() {
        return InstanceScope.INSTANCE.getNode(NODE);
    }

    /** Through all scopes, so that a team can set defaults in {@code plugin_customization.ini}. */
    public static Settings load() {
        IPreferencesService stored = Platform.getPreferencesService();
        Optional<Double> threshold = DEFAULT.threshold;
        try {
            threshold = parseThreshold(stored.getString(NODE, "threshold", "", null));
        } catch (Refusal e) {
            ILog.of(Settings.class).warn("CoEdPilot ignores a stored preference. " + e.getMessage());
        }
        return new Settings(
                stored.getBoolean(NODE, "enabled", DEFAULT.enabled, null),
                stored.getBoolean(NODE, "automatic", DEFAULT.automatic, null),
                threshold,
                parseExclusions(stored.getString(NODE, "exclude", "", null)));
    }

    public void save() throws BackingStoreException {
        IEclipsePreferences node = node();
        node.putInt("version", FORMAT_VERSION);
        node.put("exclude", String.join("\n", exclude));
        node.put("threshold", threshold.map(String::valueOf).orElse(""));
        node.putBoolean("automatic", automatic);
        node.putBoolean("enabled", enabled);
        node.flush();
    }

    /** It takes a decimal comma, too. */
    public static Optional<Double> parseThreshold(String text) {
        String number = text.strip().replace(',', '.');
        if (number.isEmpty()) {
            return Optional.empty();
        }
        if (!number.matches("(\\d+\\.?\\d*|\\.\\d+)(E-\\d+)?") || Double.parseDouble(number) > 1) {
            throw new Refusal("The threshold must be a number from 0 to 1, not " + text.strip() + ".");
        }
        return Optional.of(Double.parseDouble(number));
    }

    public static List<String> parseExclusions(String lines) {
        return lines.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }
}
