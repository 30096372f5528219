import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers FindTerritory on 127.0.0.1, at port 8089 or the one given. */
public class Territories {
    private static final Pattern CITY = Pattern.compile("<City[^>]*>([^<]*)<");
    private static final Map<String, String> KNOWN = Map.of(
            "Leeds", "<Name>North</Name><TravelHours>2</TravelHours>",
            "Bristol", "<Name>West</Name><TravelHours>3</TravelHours>");
    private static final String ANSWER = """
            <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>
            <FindTerritoryResponse xmlns="urn:example:territories">%s</FindTerritoryResponse>
            </s:Body></s:Envelope>""";

    public static void main(String[] arguments) throws IOException {
        int port = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 8089;
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 200);
        server.createContext("/ws/territories", exchange -> {
            try (exchange) {
                Matcher city = CITY.matcher(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
                String found = city.find() ? KNOWN.getOrDefault(city.group(1), "") : "";
                exchange.getResponseHeaders().set("Content-Type", "text/xml; charset=utf-8");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(ANSWER.formatted(found).getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
        System.out.println("Listening on port " + server.getAddress().getPort());
    }
}
