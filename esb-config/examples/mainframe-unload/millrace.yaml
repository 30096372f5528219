connections:
  gateway:
    url: "${GATEWAY_URL}"
    user: "${GATEWAY_USER}"
    private-key: "${GATEWAY_KEY}"
    passphrase: "${GATEWAY_PASSPHRASE}"
    known-hosts: "${GATEWAY_KNOWN_HOSTS}"
  warehouse: {url: "${WAREHOUSE_URL}", user: "${WAREHOUSE_USER}", password: "${WAREHOUSE_PASSWORD}"}

pipelines:
  policies:
    source:
      type: files
      connection: gateway
      directory: "${GATEWAY_DIRECTORY:-unloads}"
      include: "POLICY.D*"
      order: name
      pickup: trigger
      trigger-extension: .OK
      contents: full-dump
      table: policy
      key: [POL_NO]
      format:
        type: copybook
        file: policy.cpy
        encoding: IBM037
        records: rdw
        dates: {START_DT: yyyyDDD}
        occurs: {COVERAGE: {table: coverage, sequence: seq}}
        redefines:
          POLICY_PART: {when: "row.REC_TYPE == 'P'"}
          TRAILER_PART: {when: "row.REC_TYPE == 'T'", skip: true}
    targets:
      dw:
        type: database
        connection: warehouse
        tables:
          policy: {columns: {drop: [REC_TYPE, COV_COUNT]}}
