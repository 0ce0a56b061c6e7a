package io.ordertimeout.adapter.web.api.openapi;

import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.value.Ids;
import io.swagger.v3.oas.annotations.OpenAPIDefinition;
import io.swagger.v3.oas.annotations.enums.SecuritySchemeType;
import io.swagger.v3.oas.annotations.info.Info;
import io.swagger.v3.oas.annotations.security.SecurityRequirement;
import io.swagger.v3.oas.annotations.security.SecurityScheme;
import io.swagger.v3.oas.annotations.servers.Server;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The head of the description, and the schemas that have no record. The server's URL is relative to
 * {@code /v3/api-docs}, so it holds under a context path and under a proxy's prefix, which the service cannot know.
 */
@Configuration(proxyBeanMethods = false)
@OpenAPIDefinition(
        info = @Info(title = "order-timeout", version = "v1", description = """
                Cancels unpaid orders at their deadline, runs other delayed actions, and tells the shop.

                A 2xx answer means committed. After a 503 or a lost reply, repeat the call.
                In a path, percent-encode an id or key as UTF-8, `/` too.
                Where the service has API keys, enter one under **Authorize**."""),
        tags = {
            @Tag(
                    name = "Orders",
                    description = "An order goes from PENDING to PAID or CANCELLED once, and stays there."),
            @Tag(
                    name = "Timers",
                    description = "Any other delayed action. Its kind says what to do, and its key for whom."),
            @Tag(name = "Events", description = "What happened, to pull from the feed or to receive by webhook."),
            @Tag(name = "Operating", description = "Status, pause and resume.")
        },
        servers = @Server(url = "../"),
        security = @SecurityRequirement(name = "apiKey"))
@SecurityScheme(
        name = "apiKey",
        type = SecuritySchemeType.HTTP,
        scheme = "bearer",
        description = "One of order-timeout.api-keys. Where none is set, local calls need none.")
class OpenApiConfiguration {
    @Bean
    OpenApiCustomizer sharedSchemas() {
        return api -> api.getComponents()
                .addSchemas(
                        Schemas.ID,
                        string().minLength(1).maxLength(Ids.MAX_LENGTH).description("""
                                Any text without control characters or space at either end, and not dots alone. \
                                It is compared exactly. In a request, a JSON integer counts as its digits."""))
                .addSchemas(
                        Schemas.TIMER_KIND,
                        string().pattern("^" + Ids.KIND_PATTERN + "$")
                                .description("Case-sensitive, and not dots alone."))
                .addSchemas(
                        Schemas.EVENT_TYPE,
                        oneOfStrings(Stream.of(EventType.values()).map(EventType::label)))
                .addSchemas(Schemas.EVENT_DATA, eventData());
    }

    static JsonSchema string() {
        JsonSchema schema = new JsonSchema();
        schema.addType("string");
        return schema;
    }

    static JsonSchema oneOfStrings(Stream<String> values) {
        JsonSchema schema = string();
        values.forEach(schema::addEnumItemObject);
        return schema;
    }

    /**
     * Some client generators merge Order and Timer into one class. Declaring {@code status} as a plain string lets it
     * hold the statuses of both.
     */
    private static Schema<?> eventData() {
        return new JsonSchema()
                .description("The order or timer as of then.")
                .addOneOfItem(new JsonSchema().$ref("Order"))
                .addOneOfItem(new JsonSchema().$ref("Timer"))
                .addProperty("status", string());
    }
}
