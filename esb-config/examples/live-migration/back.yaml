connections:
  old: {url: "${OLD_URL}", user: "${OLD_USER}", password: "${OLD_PASSWORD}"}
  new: {url: "${NEW_URL}", user: "${NEW_USER}", password: "${NEW_PASSWORD}"}

pipelines:
  way-back:
    source: {type: log, connection: new, tables: [public.customers, public.orders]}
    targets:
      old: {type: database, connection: old, load: none}
