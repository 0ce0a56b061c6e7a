package io.ordertimeout.spring.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.Deserializers;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.impl.FailingSerializer;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Jackson 2 takes another library's JSON tree for a bean, and would store its getters in place of its content. This
 * converts the trees of Jackson 3, which Spring Boot 4 hands out, and refuses those that no Jackson module converts.
 */
final class OtherTreesModule extends SimpleModule {
    private static final String JACKSON_3 = "tools.jackson.databind.JsonNode";
    private static final List<String> REFUSED = List.of(
            "com.google.gson.JsonElement",
            "org.json.JSONObject",
            "org.json.JSONArray",
            "jakarta.json.JsonValue",
            "javax.json.JsonValue");

    @Override
    public void setupModule(SetupContext context) {
        context.addBeanSerializerModifier(new BeanSerializerModifier() {
            @Override
            public JsonSerializer<?> modifySerializer(
                    SerializationConfig config, BeanDescription bean, JsonSerializer<?> standard) {
                if (isA(bean.getType(), JACKSON_3)) {
                    return new TreeWriter();
                }
                return standard instanceof BeanSerializerBase
                                && REFUSED.stream().anyMatch(name -> isA(bean.getType(), name))
                        ? new FailingSerializer("pass the toString() of the whole tree, not a "
                                + bean.getBeanClass().getName())
                        : standard;
            }
        });
        context.addDeserializers(new Deserializers.Base() {
            @Override
            public @Nullable JsonDeserializer<?> findBeanDeserializer(
                    JavaType type, DeserializationConfig config, BeanDescription bean) {
                return isA(type, JACKSON_3) ? new Jackson3TreeReader(type.getRawClass()) : null;
            }
        });
    }

    /** By name, since an application has few of these libraries, if any. */
    private static boolean isA(@Nullable JavaType type, String name) {
        return type != null
                && (type.getRawClass().getName().equals(name)
                        || isA(type.getSuperClass(), name)
                        || type.getInterfaces().stream().anyMatch(parent -> isA(parent, name)));
    }

    private static final class TreeWriter extends JsonSerializer<Object> {
        @Override
        public void serialize(Object tree, JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeRawValue(tree.toString());
        }
    }
}
