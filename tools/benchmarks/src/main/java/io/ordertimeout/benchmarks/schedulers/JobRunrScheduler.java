package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.jobs.Job;
import org.jobrunr.jobs.JobDetails;
import org.jobrunr.jobs.JobParameter;
import org.jobrunr.jobs.states.ScheduledState;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.server.JobActivator;
import org.jobrunr.storage.StorageProvider;
import org.jobrunr.storage.sql.common.SqlStorageProviderFactory;

/** A scheduled job for each order, in the free edition. */
final class JobRunrScheduler implements TimeoutScheduler {
    /** The shortest that it allows. */
    private static final Duration POLL = Duration.ofSeconds(5);

    private final StorageProvider storage;

    JobRunrScheduler(ShopOrders shop, DataSource pool) {
        storage = SqlStorageProviderFactory.using(pool);
        JobRunr.configure()
                .useJobActivator(new JobActivator() {
                    @Override
                    public <T> T activateJob(Class<T> type) {
                        return type.cast(shop);
                    }
                })
                .useStorageProvider(storage)
                .useBackgroundJobServer(BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                        .andWorkerCount(WORKERS)
                        .andPollInterval(POLL))
                .initialize();
    }

    /** Its scheduler saves one job at a time, so these go straight to its storage. */
    @Override
    public void schedule(List<OrderToPlace> orders) {
        storage.save(orders.stream().map(JobRunrScheduler::job).toList());
    }

    /** Each poll runs all that falls due before the next, so without the added interval orders would be cancelled early. */
    private static Job job(OrderToPlace order) {
        JobDetails call = new JobDetails(
                ShopOrders.class.getName(), null, "cancel", List.of(new JobParameter(String.class, order.id())));
        Job job = new Job(call, new ScheduledState(order.expiresAt().plus(POLL)));
        job.setJobName("cancel");
        return job;
    }
}
