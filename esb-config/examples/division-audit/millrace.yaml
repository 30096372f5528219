x-login: &login {user: "${DIVISIONS_USER}", password: "${DIVISIONS_PASSWORD}"}

connections:
  east:  {url: "${EAST_URL}", <<: *login}
  west:  {url: "${WEST_URL}", <<: *login}
  north: {url: "${NORTH_URL}", <<: *login}
  head-office: {url: "${OFFICE_URL}", user: "${OFFICE_USER}", password: "${OFFICE_PASSWORD}"}

pipelines:
  divisions:
    sources:
      all: {type: log, connections: [east, west, north], tables: ["public.*"], start: now}
    targets:
      staging:
        type: database
        connection: head-office
        schema: staging
        load: none
        mode: audit
        source-column: division
        tables:
          "*": {images: rows, old-values: source, op-codes: ibm, journal: {op: entry_type, time: entry_time}}
