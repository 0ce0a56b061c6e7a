package io.ordertimeout.spring.engine;

import io.ordertimeout.application.status.Cures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.stream.Collectors;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;

/** Reads the cures for health reasons from the file {@code cures.properties} in a class's package. */
public final class CureTexts {
    private CureTexts() {}

    public static Cures load(Class<?> beside) {
        try {
            Properties texts = PropertiesLoaderUtils.loadProperties(new ClassPathResource("cures.properties", beside));
            return new Cures(texts.stringPropertyNames().stream()
                    .collect(Collectors.toMap(reason -> reason, texts::getProperty)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
