connections:
  old: {url: "${OLD_URL}", user: "${OLD_USER}", password: "${OLD_PASSWORD}"}
  new: {url: "${NEW_URL}", user: "${NEW_USER}", password: "${NEW_PASSWORD}"}

pipelines:
  migrate:
    source: {type: log, connection: old, tables: [customers, orders]}
    targets:
      new: {type: database, connection: new, schema: public}
