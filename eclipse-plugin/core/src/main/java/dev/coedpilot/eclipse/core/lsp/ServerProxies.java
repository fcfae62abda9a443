package dev.coedpilot.eclipse.core.lsp;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.net.proxy.IProxyChangeListener;
import org.eclipse.core.net.proxy.IProxyService;
import org.eclipse.core.runtime.ServiceCaller;

/** The proxies that the server was started with. For the client's thread, as Eclipse may take long to find them. */
final class ServerProxies implements AutoCloseable {
    private final ServiceCaller<IProxyService> lookup = new ServiceCaller<>(IProxyService.class, IProxyService.class);
    private final IProxyChangeListener listener;
    private volatile Optional<IProxyService> service = Optional.empty();
    private Map<String, String> given = Map.of();

    /** @param onChange runs on any thread, and several times for one visit to the preferences */
    ServerProxies(Runnable onChange) {
        listener = event -> onChange.run();
    }

    Map<String, String> forNewServer(List<URI> endpoints) {
        if (service.isEmpty()) {
            service = lookup.current();
            service.ifPresent(found -> found.addProxyChangeListener(listener));
        }
        given = now(endpoints);
        return given;
    }

    /** A server without endpoints connects to nothing, and can keep any. */
    boolean areOutdated(List<URI> endpoints) {
        return !endpoints.isEmpty() && !now(endpoints).equals(given);
    }

    private Map<String, String> now(List<URI> endpoints) {
        return service.map(proxies -> ProxyVariables.of(proxies, endpoints, System.getenv()))
                .orElse(Map.of());
    }

    /** For any thread. */
    @Override
    public void close() {
        service.ifPresent(found -> found.removeProxyChangeListener(listener));
        lookup.unget();
    }
}
