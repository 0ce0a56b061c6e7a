package io.ordertimeout.bootstrap.settings;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.web.api.ApiAccess;
import io.ordertimeout.adapter.web.dashboard.DashboardSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.settings.SettingsBinder;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.springframework.core.env.ConfigurableEnvironment;

/** The jar's own settings, checked together with the address that it will listen on. */
record ServiceSettings(DatabaseSettings database, Path dataFolder, ApiAccess access, DashboardSettings dashboard) {
    static ServiceSettings read(SettingsBinder binder, ConfigurableEnvironment environment) {
        ServiceProperties properties = binder.bind(ServiceProperties.class);
        DatabaseSettings database = new DataSourceSettings(environment).toDatabase(properties.dataFolder());
        if (!isLoopback(environment.getProperty("server.address", ""))) {
            checkNonLoopbackSettings(properties, !database.isEmbedded());
        }
        return new ServiceSettings(
                database,
                properties.dataFolder(),
                new ApiAccess(properties.apiKeys(), properties.readOnlyApiKeys()),
                new DashboardSettings(properties.tryIt()));
    }

    private static void checkNonLoopbackSettings(ServiceProperties properties, boolean hasDatabaseServer) {
        if (properties.apiKeys().isEmpty() && properties.readOnlyApiKeys().isEmpty()) {
            throw new InvalidValueException(
                    "order-timeout.api-keys",
                    "must be set, as server.address is not a loopback address. " + ServiceProperties.HOW_TO_MAKE_A_KEY);
        }
        if (!hasDatabaseServer && properties.dataDir() == null) {
            throw new InvalidValueException(
                    "spring.datasource.url or order-timeout.data-dir",
                    "must be set, as server.address is not a loopback address: otherwise each container would make a private database unnoticed");
        }
    }

    private static boolean isLoopback(String address) {
        try {
            // To the web server, a blank address means every interface.
            return !address.isBlank() && InetAddress.getByName(address.strip()).isLoopbackAddress();
        } catch (UnknownHostException e) {
            throw new InvalidValueException(
                    "server.address", "must be an address of this machine, such as 127.0.0.1 or 0.0.0.0");
        }
    }
}
