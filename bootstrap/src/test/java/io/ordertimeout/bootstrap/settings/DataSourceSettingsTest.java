package io.ordertimeout.bootstrap.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class DataSourceSettingsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "spring.datasource.hikari.maximum-pool-size",
                "spring.datasource.hikari.maximumPoolSize",
                "SPRING_DATASOURCE_HIKARI_MAXIMUMPOOLSIZE",
                "SPRING_DATASOURCE_HIKARI_MAXIMUM_POOL_SIZE"
            })
    void aPoolSettingIsReadInEverySpelling(String name) {
        assertThat(read(name + "=7").pool().getMaximumPoolSize()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mysql://db/shop?useUnicode=true&characterEncoding=utf-8&serverTimezone=Asia/Shanghai&useSSL=false&allowPublicKeyRetrieval=true&zeroDateTimeBehavior=convertToNull",
                "jdbc:mysql://db/shop?user=shop&password=hunter2&sslMode=VERIFY_CA&trustCertificateKeyStoreUrl=file:ca.p12",
                "jdbc:postgresql://db/shop?currentSchema=timeouts&sslmode=verify-full&sslrootcert=ca.pem&user=shop&password=hunter2"
            })
    void urlsAsShopsWriteThemAreTaken(String url) {
        assertThat(read("spring.datasource.url=" + url).url()).isEqualTo(url);
    }

    @Test
    void aTimeMayHaveAUnitAndABlankValueMeansTheDefault() {
        HikariConfig pool =
                read("spring.datasource.hikari.connection-timeout=5s spring.datasource.hikari.max-lifetime=60000 spring.datasource.hikari.maximum-pool-size= spring.datasource.url= spring.datasource.username=")
                        .pool();

        assertThat(pool.getConnectionTimeout()).isEqualTo(5_000);
        assertThat(pool.getMaxLifetime()).isEqualTo(60_000);
        assertThat(pool.getMaximumPoolSize()).isEqualTo(20);
    }

    @Test
    void aDriverPropertyInAVariableKeepsItsCapitals() {
        assertThat(
                        read("SPRING_DATASOURCE_URL=jdbc:mysql://db/shop SPRING_DATASOURCE_HIKARI_DATA_SOURCE_PROPERTIES_sslMode=VERIFY_CA")
                                .url())
                .isEqualTo("jdbc:mysql://db/shop?sslMode=VERIFY_CA");
    }

    @Test
    void driverPropertiesReachTheDriver() {
        assertThat(
                        read("spring.datasource.url=jdbc:mysql://db/shop spring.datasource.driver-class-name=com.mysql.cj.jdbc.Driver spring.datasource.hikari.data-source-properties.sslMode=REQUIRED")
                                .url())
                .isEqualTo("jdbc:mysql://db/shop?sslMode=REQUIRED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    spring.datasource.url=jdbc:mariadb://db/shop?useSsl=true&serverSslCert=ca.pem | does not know: useSsl
    spring.datasource.url=jdbc:mariadb://db/shop?useSSL=true                      | sslMode=VERIFY_IDENTITY
    spring.datasource.url=jdbc:mariadb://db/shop?sslMode=verify-full              | sslMode must be
    spring.datasource.url=jdbc:mysql://db/shop?trustCertificateKeyStoreUrl=file:a | trustCertificateKeyStoreUrl is not used
    spring.datasource.url=jdbc:postgresql://db/shop?sslMode=verify-full           | does not know: sslMode
    spring.datasource.url=jdbc:postgresql://db/shop?sslmode=require&sslrootcert=a | sslrootcert is not used
    spring.datasource.url=jdbc:mysql://db/shop?password=a&hunter2ssl               | after the password
    spring.datasource.hikari.minimum-idle=hunter2                                 | hikari.minimum-idle has a value
    spring.datasource.hikari.connection-timeout=100                               | connectionTimeout cannot be less than 250ms
    spring.datasource.hikari.jdbc-url=jdbc:mysql://db/shop?password=hunter2       | hikari.jdbc-url is not used
    SPRING_DATASOURCE_ULR=jdbc:mysql://db/shop?password=hunter2                   | spring.datasource.url must be set
    """)
    void whatWouldWeakenTlsOrMisplaceTheDataIsRefusedByName(String flags, String message) {
        assertThatThrownBy(() -> read(flags))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    private static DatabaseSettings read(String flags) {
        ConfigurableEnvironment environment = new AbstractEnvironment() {};
        Map<String, Object> values = Stream.of(flags.split(" ", -1))
                .map(flag -> flag.split("=", 2))
                .collect(Collectors.toMap(flag -> flag[0], flag -> flag[1]));
        environment
                .getPropertySources()
                .addLast(
                        flags.startsWith("SPRING_")
                                ? new SystemEnvironmentPropertySource("systemEnvironment", values)
                                : new MapPropertySource("flags", values));
        return new DataSourceSettings(environment).toDatabase(Path.of("data"));
    }
}
