import org.openapitools.client.model.*;
import org.springframework.web.client.RestClientResponseException;

/** The restclient library reads an event's data into one class, with the fields of both an order and a timer. */
final class Library {
    static Problem problemOf(Exception refusal) {
        return ((RestClientResponseException) refusal).getResponseBodyAs(Problem.class);
    }

    static String subjectOf(Event event) {
        EventData data = event.getData();
        return (event.getType() == EventType.TIMER_FIRED ? data.getKey() : data.getId()) + " " + data.getStatus();
    }
}
