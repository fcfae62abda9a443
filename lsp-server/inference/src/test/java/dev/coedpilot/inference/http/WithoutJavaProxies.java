package dev.coedpilot.inference.http;

import java.util.Locale;
import java.util.Properties;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Hides the proxy properties that a machine may give to every JVM, and undoes those that a test sets. */
final class WithoutJavaProxies implements BeforeEachCallback, AfterEachCallback {
    private final Properties hidden = new Properties();

    @Override
    public void beforeEach(ExtensionContext context) {
        hidden.putAll(System.getProperties());
        hidden.keySet().removeIf(name -> !isAboutProxies(name));
        System.getProperties().keySet().removeIf(WithoutJavaProxies::isAboutProxies);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        System.getProperties().keySet().removeIf(WithoutJavaProxies::isAboutProxies);
        System.getProperties().putAll(hidden);
    }

    private static boolean isAboutProxies(Object property) {
        return property.toString().toLowerCase(Locale.ROOT).contains("proxy");
    }
}
