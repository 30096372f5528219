connections:
  billing: {url: "${BILLING_URL}", user: "${BILLING_USER}", password: "${BILLING_PASSWORD}"}
  crm: {url: "${CRM_URL:-http://127.0.0.1:8088/ws/party}"}
  sms: {url: "${SMS_URL:-http://127.0.0.1:8088/sms}"}

pipelines:
  billing:
    source: {type: log, connection: billing, tables: [public.accounts]}
    targets:
      crm:
        type: http
        connection: crm
        soap: urn:example:crm/UpdateParty
        xslt: party.xsl
        xsd: party.xsd
        load: initial
      over-limit:
        type: alert
        when: row.balance > 500 && has(row.mobile)
        connection: sms
        body: {To: "{row.mobile}", Body: "{row.name}: your balance of {row.balance} is over your limit of 500."}
