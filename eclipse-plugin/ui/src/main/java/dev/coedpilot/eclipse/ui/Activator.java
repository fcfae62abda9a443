package dev.coedpilot.eclipse.ui;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.eclipse.core.Client;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Owns the client. Eclipse creates views and handlers by reflection, so they find it here. */
public final class Activator implements BundleActivator {
    public static final String ID = "dev.coedpilot.eclipse.ui";

    private static final AtomicReference<@Nullable Workflow> WORKFLOW = new AtomicReference<>();

    /** The first call, which is on the UI thread, starts to follow the workspace. */
    public static Workflow workflow() {
        if (WORKFLOW.get() == null) {
            WORKFLOW.set(new Workflow(new Client()));
        }
        return requireNonNull(WORKFLOW.get());
    }

    @Override
    public void start(BundleContext context) {}

    @Override
    public void stop(BundleContext context) {
        Optional.ofNullable(WORKFLOW.getAndSet(null))
                .ifPresent(workflow -> workflow.client().close());
    }
}
