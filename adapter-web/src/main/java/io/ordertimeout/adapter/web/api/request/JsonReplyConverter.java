package io.ordertimeout.adapter.web.api.request;

import io.ordertimeout.adapter.web.json.Json;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractHttpMessageConverter;
import org.springframework.util.StreamUtils;

/** Writes the controllers' replies, in the same way whichever JSON libraries and settings the program has. */
final class JsonReplyConverter extends AbstractHttpMessageConverter<Object> {
    JsonReplyConverter() {
        super(MediaType.APPLICATION_JSON);
    }

    @Override
    protected boolean supports(Class<?> type) {
        return type.getName().startsWith("io.ordertimeout.adapter.web.");
    }

    @Override
    protected void writeInternal(Object reply, HttpOutputMessage message) throws IOException {
        Json.MAPPER.writeValue(StreamUtils.nonClosing(message.getBody()), reply);
    }

    @Override
    protected boolean canRead(@Nullable MediaType mediaType) {
        return false;
    }

    @Override
    protected Object readInternal(Class<?> type, HttpInputMessage message) {
        throw new UnsupportedOperationException("Replies are only written");
    }
}
