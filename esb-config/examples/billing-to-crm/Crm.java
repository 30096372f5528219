import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;

/** Prints each request to 127.0.0.1:8088, and accepts it. */
public class Crm {
    public static void main(String[] arguments) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 8088), 200);
        server.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
                System.out.println(exchange.getRequestURI() + " " + body);
                exchange.sendResponseHeaders(202, -1);
            }
        });
        server.start();
    }
}
