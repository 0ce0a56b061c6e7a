import java.io.IOException;
import org.openapitools.client.ApiException;
import org.openapitools.client.model.*;

/** The default library reads an event's data as an Order or as a Timer. */
final class Library {
    static Problem problemOf(Exception refusal) throws IOException {
        return Problem.fromJson(((ApiException) refusal).getResponseBody());
    }

    static String subjectOf(Event event) {
        EventData data = event.getData();
        return event.getType() == EventType.TIMER_FIRED
                ? data.getTimer().getKey() + " " + data.getTimer().getStatus()
                : data.getOrder().getId() + " " + data.getOrder().getStatus();
    }
}
