package io.ordertimeout.bootstrap.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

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
        assertThat(read(name + "=7").pool().maximumPoolSize()).isEqualTo(7);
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
    spring.datasource.url=jdbc:mysql://db/shop?password=a&hunter2               | after the password
    spring.datasource.hikari.auto-commit=true                                     | hikari.auto-commit cannot be obeyed
    SPRING_DATASOURCE_PASSWROD=hunter2                                            | SPRING_DATASOURCE_PASSWROD cannot be obeyed
    spring.datasource.hikari.maximum-pool-size=2                                  | hikari.maximum-pool-size must be at least 4
    spring.datasource.hikari.max-lifetime=100                                     | hikari.max-lifetime must be at least 30000 ms
    spring.datasource.hikari.minimum-idle=hunter2                                 | hikari.minimum-idle has a value
    spring.datasource.hikari.idle-timeout=1800000                                 | hikari.idle-timeout must be at least a second below
    """)
    void whatWouldBeDroppedIsRefusedByName(String flags, String message) {
        assertThatThrownBy(() -> read(flags))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    private static DatabaseSettings read(String flags) {
        ConfigurableEnvironment environment = new AbstractEnvironment() {};
        environment
                .getPropertySources()
                .addLast(new MapPropertySource(
                        "flags",
                        Stream.of(flags.split(" ", -1))
                                .map(flag -> flag.split("=", 2))
                                .collect(Collectors.toMap(flag -> flag[0], flag -> flag[1]))));
        return new DataSourceSettings(environment).toDatabase(Path.of("data"));
    }
}
