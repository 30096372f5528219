pipelines:
  claims:
    source: {type: log, directory: shipped, tables: ["claims.*"]}
    targets:
      datastage:
        type: flat-file
        directory: out
        load: none
        harden: {every: 5m, rows: 100000}
