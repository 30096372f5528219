connections:
  sf:
    type: salesforce
    url: "${SF_URL}"
    pubsub-url: "${SF_PUBSUB_URL:-https://api.pubsub.salesforce.com:7443}"
    client-id: "${SF_CLIENT_ID}"
    client-secret: "${SF_CLIENT_SECRET}"
  territories: {url: "${TERRITORIES_URL:-http://127.0.0.1:8089/ws/territories}", wsdl: territories.wsdl}
  reporting: {url: "${REPORTING_URL}", user: "${REPORTING_USER}", password: "${REPORTING_PASSWORD}"}

pipelines:
  crm:
    source:
      type: salesforce
      connection: sf
      objects: [{Account: [Name, BillingCity, AnnualRevenue]}, {Contact: [LastName, Email, AccountId]}]
      on-expired: refresh
      settle: "${SF_SETTLE:-5s}"
    targets:
      reports:
        type: database
        connection: reporting
        schema: crm
        mode: soft-delete
        steps:
          - lookup:
              connection: territories
              soap: FindTerritory
              with: {City: row.BillingCity}
              take: {Territory: result.Name, TravelHours: {value: result.TravelHours, type: int32}}
              cache: 1h
              missing: {defaults: {Territory: Unassigned}}
            tables: [Account]
