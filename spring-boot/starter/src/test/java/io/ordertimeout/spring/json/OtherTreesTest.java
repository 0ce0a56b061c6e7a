package io.ordertimeout.spring.json;

import static io.ordertimeout.spring.json.ValuesTest.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.gson.JsonParser;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Stream;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The JSON trees of libraries other than Jackson 2, which would take them for beans. */
class OtherTreesTest {
    private static final String TEXT = "{\"sku\":\"tea\",\"weight\":0.5,\"tags\":[1,null,true]}";
    private static final JsonNode TREE = JsonMapper.shared().readTree(TEXT);

    record Notice(JsonNode body) {}

    @Test
    void aJackson3TreeIsStoredAsGiven() {
        assertThat(JsonText.write("payload", TREE)).isEqualTo(TEXT);
        assertThat(JsonText.write("payload", Map.of("body", TREE))).isEqualTo("{\"body\":" + TEXT + "}");
    }

    @Test
    void aJackson3TreeComesBackEqual() {
        assertThat((Object) stored(TREE, JsonNode.class)).isEqualTo(TREE);
        assertThat((Object) stored(TREE, ObjectNode.class)).isEqualTo(TREE);
        assertThat(stored(new Notice(TREE), Notice.class)).isEqualTo(new Notice(TREE));
    }

    @Test
    void aJackson3TreeKeepsEveryDigit() {
        JsonNode tree = JsonMapper.shared().createObjectNode().put("price", new BigDecimal("1.50"));

        assertThat(stored(tree, JsonNode.class).get("price").decimalValue()).isEqualTo("1.50");
    }

    @Test
    void aFastjsonTreeComesBackEqual() {
        var tree = com.alibaba.fastjson2.JSON.parseObject(TEXT);

        assertThat(stored(tree, com.alibaba.fastjson2.JSONObject.class)).isEqualTo(tree);
    }

    static Stream<Object> refusedTrees() {
        return Stream.of(JsonParser.parseString(TEXT), new JSONObject(TEXT), Map.of("body", new JSONObject(TEXT)));
    }

    @ParameterizedTest
    @MethodSource("refusedTrees")
    void anyOtherTreeIsRefusedWithItsCure(Object tree) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JsonText.write("payload", tree))
                .withMessageContaining("toString()");
    }
}
