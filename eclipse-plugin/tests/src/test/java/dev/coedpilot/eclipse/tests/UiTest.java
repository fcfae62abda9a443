package dev.coedpilot.eclipse.tests;

import static dev.coedpilot.eclipse.tests.Library.LOANS;
import static dev.coedpilot.eclipse.tests.Ui.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.Test;

/** The driver that the other tests rest on. */
class UiTest extends InWorkbench {
    @Test
    void keysWaitForTheEndOfAModalOperation() throws Exception {
        Editor loans = Editor.open(library.source("Loans")).select("lend");
        CountDownLatch begun = new CountDownLatch(1);
        FutureTask<Void> operation = new FutureTask<>(() -> {
            PlatformUI.getWorkbench().getProgressService().busyCursorWhile(monitor -> {
                begun.countDown();
                Thread.sleep(500);
            });
            return null;
        });
        Ui.display().asyncExec(operation);
        begun.await();

        Ui.type("x");

        operation.get();
        await(() -> assertThat(loans.text()).isEqualTo(LOANS.replace("lend", "x")));
    }
}
