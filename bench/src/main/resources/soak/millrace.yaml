state-directory: "${STATE}"
broker: BROKER
connections:
  shop:    {url: "jdbc:postgresql://${POSTGRESQL_SOURCE}/shop", user: postgres, password: "${POSTGRESQL_PASSWORD}"}
  dw:      {url: "jdbc:postgresql://${POSTGRESQL_TARGET}/dw", user: postgres, password: "${POSTGRESQL_PASSWORD}"}
  billing: {url: "jdbc:mysql://${MYSQL_SOURCE}/billing", user: admin, password: "${MYSQL_PASSWORD}"}
  mart:    {url: "jdbc:mysql://${MYSQL_TARGET}/mart", user: admin, password: "${MYSQL_PASSWORD}"}
  esb:     {url: "tcp://${ARTEMIS}"}
  crm:     {url: "http://${SERVICE}"}

pipelines:
  shop:
    source: {type: "${SHOP_SOURCE:-log}", connection: shop, tables: [public.orders, public.customers]}
    targets:
      dw:
        type: database
        connection: dw
        steps:
          - join: {from: public.orders, to: public.customers, match: {partner: id}, take: [note],
                   rename: {note: partner_note}, into: order_facts}
      mart: {type: database, connection: mart}
      audit:
        type: database
        connection: dw
        tables: {"*": {name: "{table}_audit", mode: audit}}
      queue: {type: "${SHOP_QUEUE:-queue}", connection: esb, queue: SOAK.CHANGES, format: json}
      etl:
        type: flat-file
        directory: "${FLAT_FILES}"
        format: {type: datastage, absent: "?", manifests: false}
        harden: {every: 3s}
        file-name: "{table}.{number}"
  billing:
    source: {type: log, connection: billing, tables: [billing.invoices]}
    targets:
      dw: {type: database, connection: dw, schema: public}
      audit:
        type: database
        connection: mart
        tables: {"*": {name: "{table}_audit", mode: audit}}
      crm: {type: http, connection: crm, format: json, concurrency: 8}
  stock:
    source: {type: trigger, connection: shop, tables: [public.items]}
    targets:
      mart: {type: database, connection: mart, via: direct}
  drops:
    source:
      type: files
      directory: "${DROPS}"
      order: name
      discard: delete
      watch: 0s
      table: parts
      key: [id]
      types: {id: int64, stamp: int64}
      operation: {column: op, insert: insert, update: update, delete: delete}
    targets:
      dw:
        type: database
        connection: dw
        tables: {parts: [{}, {name: parts_audit, mode: audit}]}
