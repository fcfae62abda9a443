package dev.coedpilot.eclipse.core.model;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.prefs.BackingStoreException;

/**
 * The user's choice of an LLM, less its key. The parsers refuse what the server would.
 *
 * @param url empty for none
 * @param timeout in seconds
 * @param followUps whether it writes follow-up edits too, rather than only the fixes of review comments
 * @param learn whether accepted fixes are kept as examples for it
 */
public record LlmSettings(String url, String model, String strategy, int timeout, boolean followUps, boolean learn) {
    public static final List<String> STRATEGIES = List.of("simple", "retrieved", "generated", "direct");
    public static final LlmSettings DEFAULT =
            new LlmSettings("", "", "retrieved", 60, /* followUps= */ false, /* learn= */ false);

    private static final int MAX_TIMEOUT = 3600;
    private static final int MAX_PORT = 65_535;

    public static LlmSettings load() {
        return new LlmSettings(
                StoredPreferences.value("llmUrl", LlmSettings::parseUrl, DEFAULT.url),
                StoredPreferences.value("llmModel", String::strip, DEFAULT.model),
                StoredPreferences.value("llmStrategy", LlmSettings::parseStrategy, DEFAULT.strategy),
                StoredPreferences.value("llmTimeout", LlmSettings::parseTimeout, DEFAULT.timeout),
                StoredPreferences.truth("llmFollowUps", DEFAULT.followUps),
                StoredPreferences.truth("learn", DEFAULT.learn));
    }

    public void save() throws BackingStoreException {
        StoredPreferences.save(byName());
    }

    /** The preferences and the server use the same names. */
    public Map<String, Object> byName() {
        return Map.of(
                "llmUrl", url,
                "llmModel", model,
                "llmStrategy", strategy,
                "llmTimeout", timeout,
                "llmFollowUps", followUps,
                "learn", learn);
    }

    /** The URL's scheme, host and port, to which a key belongs. Empty if there is no URL. */
    public Optional<String> origin() {
        return Optional.of(url)
                .filter(text -> !text.isEmpty())
                .map(URI::create)
                .map(address -> (address.getScheme() + "://" + address.getRawAuthority()).toLowerCase(Locale.ROOT));
    }

    /** The refusals do not repeat the URL, which may hold a secret. */
    @SuppressWarnings("UnusedException")
    public static String parseUrl(String text) {
        String url = text.strip();
        if (url.isEmpty()) {
            return url;
        }
        String expected = "The URL must be an http or https address, such as http://localhost:8080/v1.";
        try {
            URI address = new URI(url);
            if (address.getHost() == null
                    || address.getPort() > MAX_PORT
                    || !String.valueOf(address.getScheme()).matches("(?i)https?")) {
                throw new Refusal(expected);
            }
            if (address.getRawUserInfo() != null) {
                throw new Refusal("The URL must hold no user or password; give a key instead.");
            }
            return url;
        } catch (URISyntaxException e) {
            throw new Refusal(expected);
        }
    }

    public static String parseKey(String text) {
        if (!text.strip().matches("\\p{Graph}*")) {
            throw new Refusal("The key must be of ASCII characters, without spaces.");
        }
        return text.strip();
    }

    public static int parseTimeout(String text) {
        String number = text.strip();
        if (!number.matches("0*[1-9]\\d{0,3}") || Integer.parseInt(number) > MAX_TIMEOUT) {
            throw new Refusal("The time-out must be a whole number of seconds from 1 to " + MAX_TIMEOUT + ".");
        }
        return Integer.parseInt(number);
    }

    private static String parseStrategy(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (!STRATEGIES.contains(name)) {
            throw new Refusal("The strategy must be one of " + String.join(", ", STRATEGIES) + ".");
        }
        return name;
    }
}
