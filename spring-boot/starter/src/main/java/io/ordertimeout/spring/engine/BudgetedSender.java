package io.ordertimeout.spring.engine;

import io.ordertimeout.adapter.persistence.database.ConnectionBudget;
import io.ordertimeout.application.delivery.Acknowledgement;
import io.ordertimeout.application.delivery.DeliveryQueue;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.endpoint.CallResult;
import java.util.List;

/** Has each call to a group of handlers wait for its share of the shop's pool. The wait does not count towards the handlers' timeout. */
record BudgetedSender(String group, DeliverySender sender, ConnectionBudget budget) implements DeliverySender {

    @Override
    public CallResult<Acknowledgement> send(List<DeliveryQueue.Leased> batch) {
        return budget.runSlow(group, () -> sender.send(batch));
    }

    @Override
    public void close() {
        sender.close();
    }
}
