package dev.coedpilot.server.settings;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.ServiceAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/**
 * Where the model runs.
 *
 * @param libtorch the folder of a CUDA build of PyTorch's libraries; empty for the one that {@code coedpilot cuda} noted
 * @param serviceUrl empty for no model service
 * @param serviceTimeout in seconds
 * @param growsBudget whether a GPU may raise the budget, as the user has chosen none
 */
public record ComputeSettings(
        Device device,
        Optional<Path> libtorch,
        String serviceUrl,
        String serviceToken,
        int serviceTimeout,
        boolean growsBudget) {

    private static final int DEFAULT_TIMEOUT = 10;
    private static final int MAX_TIMEOUT = 3600;

    public enum Device {
        AUTO,
        CPU,
        GPU
    }

    public ComputeSettings {
        if (serviceTimeout < 1 || serviceTimeout > MAX_TIMEOUT) {
            throw new BadInputException(
                    "serviceTimeout must be from 1 to " + MAX_TIMEOUT + " seconds, not " + serviceTimeout);
        }
        service(serviceUrl, serviceToken, serviceTimeout); // It refuses a bad address or token.
    }

    public static ComputeSettings defaults() {

        return new ComputeSettings(
                Device.AUTO,
                Optional.empty(),
                "",
                Objects.requireNonNullElse(System.getenv(ServiceAddress.TOKEN_VARIABLE), ""),
                DEFAULT_TIMEOUT,
                /* growsBudget= */ true);
    }

    public Optional<ServiceAddress> service() {
        return service(serviceUrl, serviceToken, serviceTimeout);
    }

    private static Optional<ServiceAddress> service(String url, String token, int timeout) {
        return url.isBlank()
                ? Optional.empty()
                : Optional.of(new ServiceAddress(url, token, Duration.ofSeconds(timeout)));
    }

    /** An editor's empty field for the libraries or the token leaves the default. */
    ComputeSettings overriddenBy(SettingsJson json) {
        return new ComputeSettings(
                json.choice("device", Device.values()).orElse(device),
                json.path("libtorch").filter(path -> !path.toString().isEmpty()).or(this::libtorch),
                json.text("serviceUrl").orElse(serviceUrl),
                json.text("serviceToken").filter(text -> !text.isBlank()).orElse(serviceToken),
                json.number("serviceTimeout").map(Double::intValue).orElse(serviceTimeout),
                growsBudget && json.number("budget").isEmpty());
    }

    /** Never with the token. */
    @Override
    public String toString() {
        return device + service().map(address -> " and " + address).orElse("");
    }
}
