package dev.coedpilot.eclipse.core.model;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.prefs.BackingStoreException;

/**
 * Where the model runs, less the service's token. The parsers refuse what the server would.
 *
 * @param serviceUrl empty for no model service
 */
public record ModelSettings(String device, String serviceUrl) {
    public static final List<String> DEVICES = List.of("auto", "cpu", "gpu");
    public static final ModelSettings DEFAULT = new ModelSettings("auto", "");

    public static ModelSettings load() {
        return new ModelSettings(
                StoredPreferences.value("device", ModelSettings::parseDevice, DEFAULT.device),
                StoredPreferences.value("serviceUrl", ModelSettings::parseUrl, DEFAULT.serviceUrl));
    }

    public void save() throws BackingStoreException {
        StoredPreferences.save(Map.of("device", device, "serviceUrl", serviceUrl));
    }

    /** What the token is filed under: the URL's scheme, host and port, apart from an LLM's key for the same. */
    public Optional<String> tokenName() {
        return EndpointParser.origin(serviceUrl).map(origin -> "service " + origin);
    }

    public static String parseUrl(String text) {
        return EndpointParser.parseUrl(text, "http://localhost:8717", "token");
    }

    public static String parseToken(String text) {
        return EndpointParser.parseSecret(text, "token");
    }

    private static String parseDevice(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (!DEVICES.contains(name)) {
            throw new Refusal("The device must be one of " + String.join(", ", DEVICES) + ".");
        }
        return name;
    }
}
