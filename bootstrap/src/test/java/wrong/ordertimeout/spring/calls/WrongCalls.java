package wrong.ordertimeout.spring.calls;

import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import wrong.ordertimeout.adapter.second.LeakyController;
import wrong.ordertimeout.application.WrongApplication;

/** Deliberately wrong, for ArchitectureRulesTest. */
public interface WrongCalls {
    record UsesAnAdapterModule(LeakyController controller) {}

    record UsesTheEngine(OrderTimeoutEngine engine) {}

    record CallsItFromTheStarter(WrongApplication.UnmarkedUseCase useCase) {}
}
