package io.millrace.salesforce.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** OAuth, describe, queries, the log of deletes and sObject collections, with the org's limits. */
public final class RestApi implements HttpHandler {
    private static final int QUERY_PAGE = 2000;
    private static final int LARGEST_COLLECTION = 200;
    private static final int LONGEST_URI = 16_384;
    private static final FieldType STAMP = FieldType.of("stamp", "datetime");

    private final Records records;
    private final Sessions sessions;
    private final BulkJobs jobs;
    private final List<Soql> cursors = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private int allowance = Integer.MAX_VALUE;
    private int repliesToLose;
    private int locks;

    RestApi(Records records, Sessions sessions, BulkJobs jobs) {
        this.records = records;
        this.sessions = sessions;
        this.jobs = jobs;
    }

    /** Each call so far, as in "PATCH composite/sobjects/Account/Billing_Id__c". */
    public List<String> calls() {
        synchronized (records) {
            return List.copyOf(calls);
        }
    }

    /** Sets the daily limit, toward which the calls so far count. */
    public void limit(int dailyCalls) {
        synchronized (records) {
            allowance = dailyCalls;
        }
    }

    /** The next calls are carried out, and their connections broken before the reply. */
    public void loseReplies(int count) {
        synchronized (records) {
            repliesToLose = count;
        }
    }

    /** The next records to be saved are locked by someone else. */
    public void lockRecords(int count) {
        synchronized (records) {
            locks = count;
        }
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            boolean login = exchange.getRequestURI().getPath().equals("/services/oauth2/token");
            int status = 200;
            Object reply;
            try {
                reply = login ? logIn(body) : serve(exchange, body);
            } catch (Refusal e) {
                status = e.status;
                reply = login
                        ? Call.JSON.createObjectNode().put("error", e.code).put("error_description", e.getMessage())
                        : Call.JSON
                                .createArrayNode()
                                .add(Call.JSON
                                        .createObjectNode()
                                        .put("message", e.getMessage())
                                        .put("errorCode", e.code));
            }
            if (reply != null) {
                byte[] bytes = reply.toString().getBytes(UTF_8);
                exchange.getResponseHeaders()
                        .set("Content-Type", reply instanceof JsonNode ? "application/json;charset=UTF-8" : "text/csv");
                exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
                exchange.getResponseBody().write(bytes);
            }
        }
    }

    private JsonNode logIn(String body) {
        return Call.JSON
                .createObjectNode()
                .put(
                        "access_token",
                        sessions.logIn(Call.form(body))
                                .orElseThrow(() -> new Refusal("invalid_client", "invalid client credentials")))
                .put("instance_url", "http://127.0.0.1")
                .put("id", "http://127.0.0.1/id/" + sessions.orgId() + "/" + Sessions.USER_ID)
                .put("token_type", "Bearer");
    }

    /** Null if the reply is to be lost. */
    private Object serve(HttpExchange exchange, String body) {
        List<String> logins = exchange.getRequestHeaders().getOrDefault("Authorization", List.of());
        if (logins.size() != 1 || !sessions.isValid(logins.get(0).replace("Bearer ", ""))) {
            throw new Refusal(401, "INVALID_SESSION_ID", "Session expired or invalid");
        }
        if (exchange.getRequestURI().toString().length() > LONGEST_URI) {
            throw new Refusal(414, "URI_TOO_LONG", "the URI is too long");
        }
        String path = exchange.getRequestURI().getPath().replaceFirst("^/services/data/v\\d+\\.0/", "");
        Call call = new Call(exchange, List.of(path.split("/")), body);
        synchronized (records) {
            if (calls.size() >= allowance) {
                throw new Refusal(403, "REQUEST_LIMIT_EXCEEDED", "TotalRequests Limit exceeded.");
            }
            calls.add(exchange.getRequestMethod() + " " + path);
            exchange.getResponseHeaders().set("Sforce-Limit-Info", "api-usage=" + calls.size() + "/" + allowance);
            Object reply = path.startsWith("jobs/") ? jobs.serve(call) : route(call);
            if (repliesToLose > 0) {
                repliesToLose--;
                return null;
            }
            return reply;
        }
    }

    private JsonNode route(Call call) {
        if (call.is("GET sobjects/*/describe")) {
            return records.type(call.path().get(1)).describe();
        } else if (call.is("GET sobjects/*/deleted")) {
            return deleted(
                    records.type(call.path().get(1)),
                    Instant.parse(call.parameter("start")),
                    Instant.parse(call.parameter("end")));
        } else if (call.is("GET tooling/query")) {
            return selections();
        } else if (call.is("GET query")) {
            cursors.add(Soql.run(records, call.parameter("q")));
            return page(cursors.size() - 1, 0);
        } else if (call.is("GET query/*")) {
            String[] locator = call.path().get(1).split("-");
            return page(Integer.parseInt(locator[0]), Integer.parseInt(locator[1]));
        } else if (call.is("POST composite/sobjects/*")) {
            return retrieve(records.type(call.path().get(2)), call.json());
        } else if (call.is("PATCH composite/sobjects/*/*") || call.is("PATCH composite/sobjects")) {
            List<JsonNode> sent = new ArrayList<>();
            call.json().path("records").forEach(sent::add);
            return each(
                    call,
                    sent,
                    record -> save(
                            record, call.path().size() == 2 ? "Id" : call.path().get(3)));
        } else if (call.is("DELETE composite/sobjects")) {
            return each(call, List.of(call.parameter("ids").split(",")), id -> {
                records.delete(id);
                return id;
            });
        }
        throw new Refusal(404, "NOT_FOUND", "The requested resource does not exist");
    }

    private JsonNode selections() {
        ObjectNode reply = Call.JSON.createObjectNode().put("done", true);
        ArrayNode members = reply.putArray("records");
        records.types().stream()
                .filter(type -> type.selected)
                .forEach(type -> members.addObject()
                        .put("DeveloperName", "ChangeEvents_" + type.eventName().replace("__", "_")));
        return reply;
    }

    /** A real org covers whole minutes; this one, so that tests are short, whole seconds. */
    private JsonNode deleted(ObjectType type, Instant start, Instant end) {
        if (start.plusSeconds(60).isAfter(end)) {
            throw new Refusal("INVALID_REPLICATION_DATE", "startDate must be at least one minute greater than endDate");
        }
        ObjectNode reply = Call.JSON
                .createObjectNode()
                .put("earliestDateAvailable", STAMP.format(type.purged, "+0000"))
                .put("latestDateCovered", STAMP.format(Math.min(end.toEpochMilli(), records.covered()), "+0000"));
        ArrayNode deleted = reply.putArray("deletedRecords");
        type.recycled.forEach((id, record) -> {
            long time = (Long) record.get("SystemModstamp");
            if (time >= start.toEpochMilli() && time <= end.toEpochMilli()) {
                deleted.addObject().put("id", id).put("deletedDate", STAMP.format(time, "+0000"));
            }
        });
        return reply;
    }

    private JsonNode page(int cursor, int from) {
        Soql query = cursors.get(cursor);
        int to = Math.min(query.matches().size(), from + QUERY_PAGE);
        ObjectNode reply = Call.JSON
                .createObjectNode()
                .put("totalSize", query.matches().size())
                .put("done", to == query.matches().size());
        if (to < query.matches().size()) {
            reply.put("nextRecordsUrl", "/services/data/v62.0/query/" + cursor + "-" + to);
        }
        ArrayNode list = reply.putArray("records");
        query.matches().subList(from, to).forEach(record -> list.add(json(query.type(), query.fields(), record)));
        return reply;
    }

    private JsonNode retrieve(ObjectType type, JsonNode request) {
        List<FieldType> fields = new ArrayList<>();
        request.path("fields").forEach(name -> fields.add(type.field(name.asText())));
        ArrayNode list = Call.JSON.createArrayNode();
        request.path("ids")
                .forEach(id -> list.add(
                        type.live.containsKey(id.asText()) ? json(type, fields, type.live.get(id.asText())) : null));
        return list;
    }

    private String save(JsonNode record, String key) {
        Map<String, String> sent = new HashMap<>();
        record.properties().forEach(field -> {
            JsonNode value = field.getValue();
            if (value.isObject()) {
                value.properties()
                        .forEach(parent -> sent.put(
                                field.getKey() + "." + parent.getKey(),
                                parent.getValue().asText()));
            } else {
                sent.put(field.getKey(), value.isNull() ? null : value.asText());
            }
        });
        return records.save(records.type(sent.remove("attributes.type")), key, sent);
    }

    private <T> JsonNode each(Call call, List<T> items, Function<T, String> action) {
        if (items.size() > LARGEST_COLLECTION) {
            throw new Refusal(
                    "EXCEEDED_ID_LIMIT", "record limit reached. cannot submit more than 200 records into this call");
        }
        ArrayNode results = Call.JSON.createArrayNode();
        for (T item : items) {
            ObjectNode result = results.addObject();
            ArrayNode errors = result.putArray("errors");
            try {
                if (locks > 0) {
                    locks--;
                    throw new Refusal("UNABLE_TO_LOCK_ROW", "unable to obtain exclusive access to this record");
                }
                records.as(call.client(), () -> result.put("id", action.apply(item)));
            } catch (Refusal e) {
                errors.addObject().put("statusCode", e.code).put("message", e.getMessage());
            }
            result.put("success", errors.isEmpty());
        }
        return results;
    }

    private static ObjectNode json(ObjectType type, List<FieldType> fields, Map<String, Object> record) {
        ObjectNode json = Call.JSON.createObjectNode();
        json.putObject("attributes").put("type", type.name);
        for (FieldType field : fields) {
            Object value = record.get(field.name());
            if (value instanceof BigDecimal) {
                json.put(field.name(), new BigDecimal(field.format(value, "")));
            } else if (value instanceof Boolean flag) {
                json.put(field.name(), flag);
            } else {
                json.put(field.name(), field.format(value, "+0000"));
            }
        }
        return json;
    }
}
