package io.ordertimeout.adapter.web.api.request;

import io.ordertimeout.adapter.web.api.ApiConfiguration;
import io.ordertimeout.domain.value.Durations;
import java.beans.PropertyEditor;
import java.beans.PropertyEditorSupport;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.InitBinder;

/** Binds the query to a {@code @ParameterObject} record. An empty parameter is an absent one. */
@ControllerAdvice(basePackageClasses = ApiConfiguration.class)
class QueryBindingAdvice {
    @InitBinder
    void configure(WebDataBinder binder) {
        if (binder.getTargetType() == null) {
            return;
        }
        // Spring would otherwise fill a component from a header of the same name. Spring 6 and 7 keep this setter in
        // different classes.
        new BeanWrapperImpl(binder).setPropertyValue("headerPredicate", (Predicate<String>) header -> false);
        binder.registerCustomEditor(String.class, editor(text -> text));
        binder.registerCustomEditor(Duration.class, editor(text -> Durations.parseAllowingZero("value", text)));
    }

    private static PropertyEditor editor(Function<String, ?> parse) {
        return new PropertyEditorSupport() {
            @Override
            public void setAsText(String text) {
                setValue(text.isEmpty() ? null : parse.apply(text));
            }
        };
    }
}
