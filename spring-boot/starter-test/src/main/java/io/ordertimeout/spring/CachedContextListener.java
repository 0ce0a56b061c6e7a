package io.ordertimeout.spring;

import io.ordertimeout.spring.engine.Engines;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.support.AbstractTestExecutionListener;

/** Before each Spring test, leaves the database to that test's own context. {@code spring.factories} registers it. */
final class CachedContextListener extends AbstractTestExecutionListener {

    /** Before the listeners that begin a test's transaction and run its SQL. */
    @Override
    public int getOrder() {
        return 3_000;
    }

    @Override
    public void beforeTestMethod(TestContext test) {
        if (!test.hasApplicationContext()) {
            return;
        }
        ApplicationContext context = test.getApplicationContext();
        TestTimeLifecycle testTime =
                context.getBeanProvider(TestTimeLifecycle.class).getIfUnique();
        if (testTime != null) {
            testTime.start();
        } else {
            context.getBeanProvider(Engines.class).ifUnique(engines -> {
                TestEngines.stopOthers(engines);
                TestEngines.restartIfStoppedHere(engines);
            });
        }
    }
}
