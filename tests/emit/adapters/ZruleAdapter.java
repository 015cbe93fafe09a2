import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Collections;

final class ZruleAdapter {
    private static final String THERE = "it's \"there\" u000a ??/ )json\" \"\"\" \u00e9 $x */ ~p";

    static JsonObject call(JsonObject request) {
        String fault = System.getenv("FAULT");
        JsonObject state = request.getAsJsonObject("state");
        JsonArray tags = state.getAsJsonArray("tags");
        JsonArray log = state.getAsJsonArray("log");
        JsonObject outputs = new JsonObject();
        Collections.reverse(tags.asList());
        if (request.get("op").getAsString().equals("Pick")) {
            outputs.add("tag", tags.get(fault.equals("none-last") ? tags.size() - 1 : 0));
            if (fault.equals("invents") && tags.size() > 1) {
                outputs.addProperty("tag", "stranger");
            }
        } else {
            JsonElement tag = request.getAsJsonObject("inputs").get("tag");
            outputs.addProperty("note", tags.contains(tag) ? THERE : "added");
            if (!tags.contains(tag)) {
                tags.asList().add(0, tag);
            }
            log.asList().add(fault.equals("prepends") ? 0 : log.size(), tag);
        }
        JsonObject reply = new JsonObject();
        reply.add("state", state);
        reply.add("outputs", outputs);
        return reply;
    }
}
