connections:
  catalog: {url: "${CATALOG_URL}", user: "${CATALOG_USER}", password: "${CATALOG_PASSWORD}"}
  web: {url: "${WEB_URL}", user: "${WEB_USER}", password: "${WEB_PASSWORD}"}
  north: {url: "jdbc:sqlite:north.db"}
  south: {url: "jdbc:sqlite:south.db"}

x-nightly: &nightly {at: "${NIGHTLY_AT:-02:00}", zone: UTC}
x-depot-names: &depot-names {rename: {id: ITEMNO, name: DESCR, stock: QTY}}

pipelines:
  catalog:
    source: {type: log, connection: catalog, tables: [public.items]}
    targets:
      web:                        # all the time: what is on sale, without its cost
        type: database
        connection: web
        steps:
          - filter: row.on_sale
          - columns: {keep: [id, name, price]}
          - rename: {id: sku, name: title}
      north:                      # all the time: one depot's stock
        type: database
        connection: north
        steps:
          - filter: row.depot == 'north'
          - columns: {keep: [id, name, stock]}
          - *depot-names
      south:                      # each night: the other depot's
        type: database
        connection: south
        schedule: *nightly
        steps:
          - filter: row.depot == 'south'
          - columns: {keep: [id, name, stock]}
          - *depot-names
          - net-change: {window: run}
      reseller:                   # each night: a file of the prices that have changed
        type: flat-file
        directory: out
        format: {type: csv, journal: {Action: "{operation}"}}
        file-name: "{table}.{number}.csv"
        schedule: *nightly
        on-completion: {command: [touch, out/ready]}
        steps:
          - filter: row.on_sale
          - net-change: {window: run}
          - filter: changed('price')
          - columns: {keep: [id, price]}
          - rename: {id: Article, price: ListPrice}
