package io.millrace.transform;

import static io.millrace.contracts.Changes.insert;

import com.sun.net.httpserver.HttpServer;
import io.millrace.contracts.Changes;
import java.net.InetAddress;
import java.net.InetSocketAddress;

class ServiceTest {
    private static final Table PEOPLE = Changes.table("people", "id int32", "zip text");
    private static final String REST = "get: \"/zip/{row.zip}\", take: {city: \"result.places[0].name\", area: {value: result.area, type: decimal}}";
    private static final String SOAP = "soap: Check, with: {Key: \"'${KEY}'\", Place.Zip: row.zip}, take: {ok: {value: result.Valid, type: boolean}}";
    private static final String WSDL = """
            <definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/"
                xmlns:s="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:zips" targetNamespace="urn:zips">
              <types><s:schema><s:import namespace="urn:zips" schemaLocation="http://localhost/api?xsd=1"/></s:schema></types>
              <message name="In"><part name="parameters" element="t:Check"/></message>
              <message name="Out"><part name="parameters" element="t:CheckResponse"/></message>
              <portType name="Zips"><operation name="Check"><input message="t:In"/><output message="t:Out"/></operation></portType>
              <binding name="ZipsSoap" type="t:Zips"><soap:binding style="document"/>
                <operation name="Check"><soap:operation soapAction="urn:check"/></operation></binding>
            </definitions>""";
    private static final String SCHEMA = """
            <schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:zips" targetNamespace="urn:zips" elementFormDefault="qualified">
              <element name="Check"><complexType><sequence>
                <element name="Place" type="t:Place"/><element name="Key" type="string" form="unqualified"/></sequence></complexType></element>
              <complexType name="Place"><sequence><element name="Zip" type="string"/><element name="Near" type="t:Place"/></sequence></complexType>
              <element name="CheckResponse"><complexType><sequence><element name="CheckResult"><complexType><sequence>
                <element name="Valid" type="boolean"/><element name="Town" type="string"/>
              </sequence></complexType></element></sequence></complexType></element>
            </schema>""";

    @TempDir
    Path directory;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private volatile Function<String, Reply> replies = request -> new Reply(500, "text/plain", "");

    private record Reply(int status, String type, String body) {
        static Reply soap(int status, String body) {
            return new Reply(status, "text/xml", "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Body>" + body + "</e:Body></e:Envelope>");
        }

        static Reply fault(String code, String reason) {
            return soap(500, "<e:Fault><faultcode>e:" + code + "</faultcode><faultstring>" + reason + "</faultstring></e:Fault>");
        }
    }

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String query = exchange.getRequestURI().getQuery();
            String request = exchange.getRequestURI().getRawPath() + " " + exchange.getRequestHeaders().getFirst("SOAPAction") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            if (query == null) {
                requests.add(request);
            }
            Reply reply = query == null ? replies.apply(request) : new Reply(200, "text/xml", query.equals("wsdl") ? WSDL : SCHEMA);
            exchange.getResponseHeaders().set("Content-Type", reply.type);
            exchange.sendResponseHeaders(reply.status, 0);
            exchange.getResponseBody().write(reply.body.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private Rig rig(String lookup) throws IOException {
        return new Rig(
                directory,
                true,
                "api: {url: \"http://localhost:" + server.getAddress().getPort() + "/api\"}",
                "steps: [{lookup: {connection: api, missing: nulls, " + lookup + "}}]",
                PEOPLE);
    }

    private static void requireRetried(Rig rig, Change... changes) {
        assertThatThrownBy(() -> rig.pass(changes)).isInstanceOfSatisfying(ProblemException.class, e -> assertThat(e.lasting()).isFalse());
        rig.reopen();
    }

    @Test
    void asksOnceForEachKeyAndKeepsNumbersExact() throws IOException {
        replies = request -> request.startsWith("/api/zip/a%2F%3Fb ")
                ? new Reply(200, "application/json", "{\"places\": [{\"name\": \"Zürich\"}], \"area\": 12345678901234567890.10}")
                : new Reply(404, "application/json", "{}");
        Rig rig = rig(REST + ", cache: 1h");
        assertThat(rig.pass(insert(PEOPLE, "1", "a/?b"), insert(PEOPLE, "2", "x"), insert(PEOPLE, "3", "x"), insert(PEOPLE, "4", ".."), insert(PEOPLE, "5", null)))
                .hasSize(5)
                .startsWith("insert ('1', 'a/?b', 'Zürich', '12345678901234567890.10')", "insert ('2', 'x', NULL, NULL)");
        assertThat(rig.pass(insert(PEOPLE, "6", "a/?b")).get(0)).contains("Zürich");
        assertThat(requests).hasSize(2);
    }

    @Test
    void neverTakesAServiceThatIsDownForNotFound() throws IOException {
        Rig rig = rig(REST);
        for (Reply reply : List.of(
                new Reply(503, "application/json", "{}"),
                new Reply(429, "application/json", "{}"),
                new Reply(404, "text/html", "<html>Not deployed</html>"),
                new Reply(200, "text/html", "<html>Maintenance</html>"),
                new Reply(200, "application/json", ""))) {
            replies = request -> reply;
            requireRetried(rig, insert(PEOPLE, "1", "x"));
        }
        replies = request -> new Reply(200, "application/json", "{\"error\": \"quota\"}");
        assertThatThrownBy(() -> rig.pass(insert(PEOPLE, "1", "x"))).hasMessageContainingAll("none of the fields", "id=1");
        server.stop(0);
        rig.reopen();
        requireRetried(rig, insert(PEOPLE, "1", "x"));
        assertThat(rig.store.entries()).isEmpty();
    }

    @Test
    void doesNotAskAgainWhatWasAnsweredBeforeAFailure() throws IOException {
        Rig rig = rig(REST + ", parallel: 1");
        Reply found = new Reply(200, "application/xml", "<zip area='2'><places><name>Bern</name></places></zip>");
        replies = request -> request.contains("/first") ? found : new Reply(503, "text/plain", "");
        requireRetried(rig, insert(PEOPLE, "1", "first"), insert(PEOPLE, "2", "second"));
        replies = request -> found;
        assertThat(rig.pass(insert(PEOPLE, "1", "first"), insert(PEOPLE, "2", "second"))).hasSize(2).allMatch(line -> line.endsWith("'Bern', '2')"));
        assertThat(requests).hasSize(3);
    }

    @Test
    void buildsASoapRequestFromTheWsdl() throws IOException {
        replies = request -> Reply.soap(200, request.contains("none")
                ? "<CheckResponse xmlns='urn:zips'/>"
                : "<CheckResponse xmlns='urn:zips'><CheckResult><Valid>1</Valid></CheckResult></CheckResponse>");
        assertThat(rig(SOAP + ", parallel: 1").pass(insert(PEOPLE, "1", "<&>"), insert(PEOPLE, "2", "none")))
                .containsExactly("insert ('1', '<&>', 'true')", "insert ('2', 'none', NULL)");
        assertThat(requests.get(0))
                .contains("\"urn:check\"", "<Zip xmlns=\"urn:zips\">&lt;&amp;&gt;</Zip></Place><Key xmlns=\"\">sixteen characters</Key></Check>");
    }

    @Test
    void checkNamesWhatTheWsdlLacks() throws IOException {
        assertThat(rig(SOAP).check()).isEmpty();
        assertThat(rig(SOAP.replace("Check", "Chek")).check()).contains("Use one of Check");
        assertThat(rig(SOAP.replace("Place.Zip", "Place.Code")).check()).contains("no Code in Place", "Zip, Near");
        assertThat(rig(SOAP.replace("Valid", "Good")).check()).contains("no Good in CheckResult");
    }

    @Test
    void tellsFaultsApartAndShowsNoValue() throws IOException {
        Rig rig = rig(SOAP + ", not-found: Unknown zip");
        replies = request -> Reply.fault("Server", "Database down");
        requireRetried(rig, insert(PEOPLE, "1", "90210"));
        replies = request -> Reply.fault("Client", "90210 is malformed for sixteen characters");
        assertThatThrownBy(() -> rig.pass(insert(PEOPLE, "1", "90210")))
                .hasMessageContainingAll("is malformed", "id=1")
                .hasMessageNotContainingAny("90210", "sixteen");
        rig.reopen();
        replies = request -> Reply.fault("Server", "Unknown zip");
        assertThat(rig.pass(insert(PEOPLE, "1", "90210"))).containsExactly("insert ('1', '90210', NULL)");
    }
}
