connections:
  sales: {url: "${SALES_URL}", user: "${SALES_USER}", password: "${SALES_PASSWORD}"}
  warehouse: {url: "${WAREHOUSE_URL}", user: "${WAREHOUSE_USER}", password: "${WAREHOUSE_PASSWORD}"}
  chat: {url: "${CHAT_URL:-http://127.0.0.1:8088/chat}"}

pipelines:
  star:
    source: {type: log, connection: sales, tables: [public.customers, public.products, public.orders]}
    targets:
      dw:
        type: database
        connection: warehouse
        schema: dw
        tables:
          public.customers: {name: dim_customer, mode: scd2, surrogate-key: customer_key, track: [city]}
          public.products: {name: dim_product, mode: scd2, surrogate-key: product_key}
          public.orders:
            - name: fact_order
              dimensions:
                customer_key: {table: public.customers, match: {customer_id: id}, at: placed_at}
                product_key: {table: public.products, match: {product_id: id}, at: placed_at}
            - name: sales_by_region
              mode: summary
              group-by: [region]
              totals: {orders: count(), revenue: sum(amount)}
      goal:
        type: alert
        load: initial
        tables: [public.orders]
        total: row.amount
        once-per: [region]
        when: result.total >= 1000
        connection: chat
        body: {text: "{row.region} has reached its goal, with {result.total}."}
