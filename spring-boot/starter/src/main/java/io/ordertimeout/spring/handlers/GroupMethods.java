package io.ordertimeout.spring.handlers;

import io.ordertimeout.domain.event.Event;
import io.ordertimeout.spring.support.CallObserver;
import java.util.List;
import java.util.Map;

/** The methods of one group of handlers, in the order in which they run. */
record GroupMethods(String group, List<HandlerMethod> methods) {

    void invoke(List<Event> events) {
        methods.forEach(method -> method.invoke(events));
    }

    /** A whole list is one observation. It should include the commit or flush, where a handler's writes may fail. */
    CallObserver.Observed observed(List<Event> events) {
        return new CallObserver.Observed(
                "order_timeout.handler",
                "handle " + group,
                Map.of("group", group, "type", methods.get(0).topic().name()),
                Map.of("id", HandlerMethod.idOf(events.get(0)), "events", String.valueOf(events.size())));
    }
}
