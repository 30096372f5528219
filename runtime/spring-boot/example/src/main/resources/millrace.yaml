connections:
  shop: {bean: dataSource}

pipelines:
  orders:
    source: {type: files, directory: in, table: orders, key: [id], format: csv}
    targets:
      mirror: {type: database, connection: shop}
      inbox:  {type: route, body: {id: row.id, customer: upper(row.customer)}}
